// Folds, unfolds and searches the outline of a tree. Its state is the set of nodes that are shown.

class TreeOutline {
  static BRANCHES_AT_ONCE = 200;
  static MOST_MATCHES = 100;
  static MOST_LIT_LEAVES = 12;
  static MOST_ROWS_UNFOLDED_AT_ONCE = 2000;

  constructor(listing) {
    this.listing = listing;
    this.scroller = listing.querySelector(".c45-outline");
    this.list = listing.querySelector("[role=tree]");
    this.shown = new Set([...this.list.querySelectorAll("[data-node]")].map(nodeOf));
    this.parents = [];
    model.nodes.forEach((node, position) => {
      for (const child of branchesOf(node)) this.parents[child] = position;
    });
    this.matches = new Set();
    this.reached = new Map();
    this.decorate = () => {};
    this.current = this.list.firstElementChild;
    this.current.tabIndex = 0;
    this.list.addEventListener("click", (event) => this.onClick(event));
    this.list.addEventListener("keydown", (event) => this.onKey(event));
  }

  // Every node's row, by its position.
  get rows() {
    this.parsedRows ??= new Map(everyRow(this.listing, "[data-node]").map((row) => [nodeOf(row), row]));
    return this.parsedRows;
  }

  // Puts the shown rows in the list. The row of the node `focused` becomes the one that Tab reaches.
  render(focused = 0) {
    const hadFocus = this.list.contains(document.activeElement);
    const rows = [];
    // An element on the stack is the row that stands for a test's hidden branches.
    const waiting = [0];
    while (waiting.length) {
      const item = waiting.pop();
      rows.push(item instanceof Element ? item : this.visit(item, waiting));
    }
    fill(this.list, rows);
    this.moveTo(this.rows.get(focused), hadFocus);
  }

  visit(position, waiting) {
    const row = this.rows.get(position);
    const branches = branchesOf(model.nodes[position]);
    const shown = branches.filter((child) => this.shown.has(child));
    if (branches.length) row.ariaExpanded = String(shown.length > 0);
    const isPartlyShown = shown.length > 0 && shown.length < branches.length;
    if (isPartlyShown && !this.matches.size) waiting.push(moreRow(row, branches.length - shown.length));
    for (const child of shown.reverse()) waiting.push(child);
    row.classList.toggle("match", this.matches.has(position));
    row.classList.toggle("lit", this.reached.has(position));
    this.decorate(row);
    return row;
  }

  moveTo(row, focus = true) {
    if (!row) return;
    this.current.removeAttribute("tabindex");
    this.current = row;
    row.tabIndex = 0;
    if (focus) row.focus();
  }

  unfold(position) {
    const hidden = branchesOf(model.nodes[position]).filter((child) => !this.shown.has(child));
    hidden.sort((first, second) => model.nodes[second].items - model.nodes[first].items);
    for (const child of hidden.slice(0, TreeOutline.BRANCHES_AT_ONCE)) this.shown.add(child);
  }

  fold(position) {
    for (const child of branchesOf(model.nodes[position])) this.shown.delete(child);
  }

  unfoldLevel() {
    const open = [...this.list.querySelectorAll("[data-node]")].map(nodeOf);
    open.sort((first, second) => model.nodes[second].items - model.nodes[first].items);
    const most = this.shown.size + TreeOutline.MOST_ROWS_UNFOLDED_AT_ONCE;
    for (const position of open) {
      if (this.shown.size < most) this.unfold(position);
    }
    this.render();
  }

  foldAll() {
    this.shown = new Set([0]);
    this.unfold(0);
    this.render();
  }

  reveal(position) {
    for (let step = position; step !== undefined; step = this.parents[step]) this.shown.add(step);
  }

  toggle(row) {
    const position = row.matches(".more") ? this.parentOf(row) : nodeOf(row);
    if (row.ariaExpanded === "true") this.fold(position);
    else this.unfold(position);
    this.render(position);
  }

  parentOf(row) {
    let above = row.previousElementSibling;
    while (above && Number(above.ariaLevel) >= Number(row.ariaLevel)) above = above.previousElementSibling;
    return above ? nodeOf(above) : 0;
  }

  onClick(event) {
    const row = event.target.closest("[role=treeitem]");
    const isSelectingText = !getSelection().isCollapsed;
    if (row && !isSelectingText) this.toggle(row);
  }

  onKey(event) {
    const row = this.current;
    const canUnfold = row.ariaExpanded === "false" || row.matches(".more");
    const isOpen = row.ariaExpanded === "true";
    const actions = {
      ArrowDown: () => this.moveTo(row.nextElementSibling),
      ArrowUp: () => this.moveTo(row.previousElementSibling),
      ArrowRight: () => (canUnfold ? this.toggle(row) : this.moveTo(isOpen ? row.nextElementSibling : row)),
      ArrowLeft: () => (isOpen ? this.toggle(row) : this.moveTo(this.rowInList(this.parentOf(row)))),
      Home: () => this.moveTo(this.list.firstElementChild),
      End: () => this.moveTo(this.list.lastElementChild),
      Enter: () => this.toggle(row),
      " ": () => this.toggle(row),
    };
    if (!(event.key in actions) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  }

  rowInList(position) {
    return this.list.querySelector(`[data-node="${position}"]`);
  }

  // Shows only the heaviest matches and the ways to them, and says how many there are.
  search(query) {
    const wanted = searchable(query);
    this.shownBeforeSearch ??= this.shown;
    if (!wanted) {
      this.shown = this.shownBeforeSearch;
      this.shownBeforeSearch = undefined;
      this.matches = new Set();
      this.render();
      return "";
    }
    const found = this.find(wanted).sort((first, second) => model.nodes[second].items - model.nodes[first].items);
    this.matches = new Set(found.slice(0, TreeOutline.MOST_MATCHES));
    this.shown = new Set([0]);
    for (const position of this.matches) this.reveal(position);
    this.render();
    if (found.length) scrollWithin(this.scroller, this.list.querySelector(".match"));
    if (found.length > this.matches.size)
      return `The ${this.matches.size} heaviest of ${countText(found.length)} matches`;
    return found.length === 1 ? "1 match" : `${found.length || "No"} matches`;
  }

  find(wanted) {
    this.texts ??= [...this.rows].map(([position, row]) => {
      const parts = [...row.querySelector(".condition").childNodes, ...row.querySelectorAll(".chip")];
      const texts = parts.filter((part) => part.className !== "size").map((part) => part.textContent);
      return [position, searchable(texts.join(" "))];
    });
    const isMatch = ([position, text]) => text.includes(wanted) || wanted === `#${model.nodes[position].segment}`;
    return this.texts.filter(isMatch).map(([position]) => position);
  }

  // Marks the nodes that a case reaches, and opens the way to the leaves that get most of it.
  light(reached, leaves) {
    if (!reached.size && !this.reached.size) return;
    this.reached = reached;
    for (const leaf of leaves.slice(0, TreeOutline.MOST_LIT_LEAVES)) this.reveal(leaf);
    this.render();
    if (leaves.length) scrollWithin(this.scroller, this.rows.get(leaves[0]));
  }
}

function nodeOf(row) {
  return Number(row.dataset.node);
}

// The twin of `_more_row` in outline.py.
function moreRow(testRow, count) {
  const row = element("div", "more", element("span", "condition", `${countText(count)} more`));
  row.role = "treeitem";
  row.ariaLevel = Number(testRow.ariaLevel) + 1;
  row.style.setProperty("--depth", testRow.ariaLevel);
  return row;
}

// Without letter case, extra spaces or the marks that isolate right-to-left names, and with a sign that can be typed.
function searchable(text) {
  const plain = text.normalize("NFKC").replace(/[\u2068\u2069]/g, "");
  return plain.replaceAll("≤", "<=").replace(/\s+/g, " ").trim().toLowerCase();
}

const outline = new TreeOutline(document.querySelector(".listing"));
