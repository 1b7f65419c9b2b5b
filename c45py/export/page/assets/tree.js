// Works a tree's section: its tools, and the reply to "Try a case".

const MOST_LISTED_CLASSES = 6;
const drawing = document.querySelector(".drawing svg");

function leavesByWeight(reached) {
  const leaves = [...reached.keys()].filter((position) => !model.nodes[position].count);
  return leaves.sort((first, second) => reached.get(second) - reached.get(first));
}

function answerCase(values) {
  const reached = descend(values);
  const { label, probabilities } = verdict(reached);
  const parts = [predictionLine(label), whereLine(reached), probabilityList(probabilities, label)];
  if (model.costs.length && probabilities.some((probability) => probability > probabilities[label])) {
    parts.push(element("p", "note", "It is not the likeliest class, but it has the least expected cost."));
  }
  return parts;
}

function probabilityList(probabilities, predicted) {
  const isListed = (label) => probabilities.length <= MOST_LISTED_CLASSES || probabilities[label] > 0;
  const labels = [...probabilities.keys()].filter((label) => isListed(label) || label === predicted);
  labels.sort((first, second) => probabilities[second] - probabilities[first]);
  const list = element("dl", "probabilities");
  for (const label of labels) {
    const figure = element("dd", "bar", `${(100 * probabilities[label]).toFixed(1)}%`);
    figure.style.setProperty("--share", probabilities[label]);
    list.append(element("dt", "", model.classes[label]), figure);
  }
  return list;
}

function whereLine(reached) {
  const leaves = leavesByWeight(reached);
  if (!leaves.length) return "";
  const { segment } = model.nodes[leaves[0]];
  if (leaves.length === 1) return element("p", "note", `The case is in segment ${segment}.`);
  const largest = `${shortPercent(reached.get(leaves[0]))} of it in segment ${segment}`;
  return element("p", "note", `The case is divided among ${countText(leaves.length)} segments, with ${largest}.`);
}

function lightPath(values) {
  const reached = values ? descend(values) : new Map();
  outline.light(reached, leavesByWeight(reached));
  if (!drawing) return;
  drawing.classList.toggle("tried", reached.size > 0);
  for (const part of drawing.querySelectorAll("[data-node]")) {
    part.classList.toggle("lit", reached.has(nodeOf(part)));
    part.style.setProperty("--part", reached.get(nodeOf(part)) ?? 0);
  }
  // Sibling branches overlap where they start, and the last is on top.
  const edges = drawing.querySelector(".edges");
  edges.append(...edges.querySelectorAll(".lit"));
}

function saveDrawing() {
  const link = element("a", "");
  const source = new XMLSerializer().serializeToString(drawing);
  link.href = URL.createObjectURL(new Blob([source], { type: "image/svg+xml" }));
  link.download = "tree.svg";
  link.click();
}

function switchView(event) {
  event.target.ariaPressed = String(document.getElementById("model").classList.toggle("as-list"));
}

function printWithTables() {
  document.body.classList.add("with-tables");
  addEventListener("afterprint", () => document.body.classList.remove("with-tables"), { once: true });
  print();
}

document.getElementById("search").addEventListener("input", (event) => {
  document.getElementById("found").textContent = outline.search(event.target.value);
});
document.getElementById("unfold").addEventListener("click", () => outline.unfoldLevel());
document.getElementById("fold").addEventListener("click", () => outline.foldAll());
document.getElementById("as-list").addEventListener("click", switchView);
document.getElementById("save-drawing").addEventListener("click", saveDrawing);
document.getElementById("print-tree").addEventListener("click", () => print());
document.getElementById("print-all").addEventListener("click", printWithTables);
serveForm(answerCase, lightPath);
