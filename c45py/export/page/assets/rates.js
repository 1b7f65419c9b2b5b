// With more than two classes, lets the reader follow one class's rate through the whole tree.

// The rate and the class's name that each row or box had at first.
const ownFigures = new WeakMap();

// The true rate of the class `label` at a node, whatever the costs.
function rateAt(node, label) {
  const counts = model.classes.map((_, each) => (node.weights[each] ?? 0) / model.caseWeights[each]);
  return counts[label] / counts.reduce((first, second) => first + second);
}

function figuresOf(part, chosen) {
  if (chosen === "") return ownFigures.get(part);
  const share = rateAt(model.nodes[nodeOf(part)], chosen);
  return { share, rate: shortPercent(share), name: model.classes[chosen] };
}

// Shows the rate of the class `chosen` in a row or a box. With none chosen, it gets back its own figures.
function showRate(part, chosen) {
  const rate = part.querySelector(".rate");
  if (!rate) return;
  const name = part.querySelector(".rated");
  if (!ownFigures.has(part)) {
    const share = Number.parseFloat(rate.textContent) / 100;
    ownFigures.set(part, { share, rate: rate.textContent, name: name?.textContent });
  }
  const figures = figuresOf(part, chosen);
  rate.textContent = figures.rate;
  rate.style.setProperty("--share", figures.share);
  if (name) redrawBox(part, name, figures);
}

function redrawBox(box, name, figures) {
  const filled = box.querySelector(".filled");
  const length = Number(filled.previousElementSibling.getAttribute("width"));
  filled.setAttribute("width", figures.share * length);
  name.textContent = figures.name;
  const letters = [...figures.name];
  while (letters.length && name.parentNode.getComputedTextLength() > length) {
    letters.pop();
    name.textContent = `${letters.join("")}…`;
  }
}

function chooseRate(chosen) {
  const name = model.classes[chosen];
  document.getElementById("model").classList.toggle("one-rate", chosen !== "");
  document.getElementById("rated-class").textContent = name ? `the class “${name}”` : "the class that is named there";
  document.querySelector(".rate-heading").textContent = name ? `Rate of “${name}”` : "Rate of its class";
  for (const box of document.querySelectorAll(".drawing .node")) showRate(box, chosen);
  outline.decorate = (row) => showRate(row, chosen);
  outline.render();
}

document.getElementById("rate-choice")?.addEventListener("change", (event) => chooseRate(event.target.value));
