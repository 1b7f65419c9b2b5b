// What the other scripts share.

const model = JSON.parse(document.getElementById("model-data").textContent);

// Controls stay hidden where no script can work them.
document.documentElement.classList.add("with-scripts");

// Text goes in as text, so no name is ever read as HTML.
function element(tag, className, ...content) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...content);
  return made;
}

// A long list opens with some of its rows. The whole of it waits, unparsed, in the `noscript` beside it.
function everyRow(container, selector) {
  const waiting = container.querySelector(":scope > noscript");
  if (!waiting) return [...container.querySelectorAll(selector)];
  const template = document.createElement("template");
  template.innerHTML = waiting.textContent;
  return [...template.content.querySelectorAll(selector)];
}

// The twin of `short_percent` in markup.py.
function shortPercent(share) {
  const isNearAnEnd = (share > 0 && share < 0.095) || (share >= 0.995 && share < 1);
  return `${(100 * share).toFixed(isNearAnEnd ? 1 : 0)}%`;
}

function countText(count) {
  return count.toLocaleString("en-US");
}

// Moves only the list, since moving the page would take the form away from under the user.
function scrollWithin(list, row) {
  const offset = row.getBoundingClientRect().top - list.getBoundingClientRect().top;
  list.scrollTop += offset - list.clientHeight / 2;
}

// Spreading very many rows into one call would overflow the stack.
function fill(list, rows) {
  const fragment = document.createDocumentFragment();
  for (const row of rows) fragment.append(row);
  list.replaceChildren(fragment);
}
