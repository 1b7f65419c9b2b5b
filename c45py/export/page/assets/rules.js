// Replies to "Try a case" by a list of rules, as rules/firing.py applies them.

// An unknown value is NaN, and so meets no requirement.
function meets([column, above, atMost, allowed], values) {
  const value = values.get(column);
  if (allowed) return allowed.includes(value);
  return above === null ? value <= atMost : value > above;
}

// The place of the first rule that fires, or that of the default, which follows the last.
function decidingPlace(values) {
  const fires = (rule) => rule.canFire && rule.requirements.every((requirement) => meets(requirement, values));
  const place = model.rules.findIndex(fires);
  return place < 0 ? model.rules.length : place;
}

function answerByRules(values) {
  const place = decidingPlace(values);
  const rule = model.rules[place];
  const reason = rule
    ? `Rule ${rule.number} fires first, with ${rule.confidence} confidence.`
    : "No rule fires, so this is the default.";
  const line = element("p", "note", `${reason} The case is in segment ${place + 1}.`);
  return [predictionLine(rule ? rule.label : model.defaultLabel), line];
}

function lightRule(values) {
  const list = document.querySelector(".rules");
  list.querySelector(".lit")?.classList.remove("lit");
  if (!values) return;
  const item = list.children[decidingPlace(values)];
  item.classList.add("lit");
  scrollWithin(list, item);
}

serveForm(answerByRules, lightRule);
