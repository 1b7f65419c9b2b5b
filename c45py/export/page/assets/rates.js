// With more than two classes, lets the reader follow one class's rate through the whole tree.

// The true rate of the class `label` at a node, whatever the costs.
function rateAt(node, label) {
  const counts = model.classes.map((_, each) => (node.weights[each] ?? 0) / model.caseWeights[each]);
  return counts[label] / counts.reduce((first, second) => first + second);
}

// Shows the rate of the class `chosen` in a row or a box. With none chosen, it shows that of its own class.
function showRate(part, chosen) {
  const rate = part.querySelector(".rate");
  if (!rate) return;
  const node = model.nodes[nodeOf(part)];
  const label = chosen === "" ? node.label : Number(chosen);
  const share = rateAt(node, label);
  rate.textContent = shortPercent(share);
  rate.style.setProperty("--share", share);
  if (part instanceof SVGElement) redrawBox(part, share, model.classes[label]);
}

function redrawBox(box, share, className) {
  const filled = box.querySelector(".filled");
  const length = Number(filled.previousElementSibling.getAttribute("width"));
  filled.setAttribute("width", share * length);
  const name = box.querySelector(".rated");
  name.textContent = className;
  const letters = [...className];
  while (letters.length && name.parentNode.getComputedTextLength() > length) {
    letters.pop();
    name.textContent = `${letters.join("")}…`;
  }
}

function chooseRate(chosen) {
  const name = model.classes[chosen];
  document.getElementById("model").classList.add("rate-chosen");
  document.getElementById("rated-class").textContent = name ? `the class “${name}”` : "the class that is named there";
  document.querySelector(".rate-heading").textContent = name ? `Rate of “${name}”` : "Rate of its class";
  for (const box of document.querySelectorAll(".drawing .node")) showRate(box, chosen);
  outline.decorate = (row) => showRate(row, chosen);
  outline.render();
}

document.getElementById("rate-choice")?.addEventListener("change", (event) => chooseRate(event.target.value));
