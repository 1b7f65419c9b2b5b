// Sorts the table of segments, and shows more of a long one.

class SegmentTable {
  static MORE_ROWS = 200;

  constructor(section) {
    this.section = section;
    this.body = section.querySelector("tbody");
    this.headings = [...section.querySelectorAll("th")];
    this.limit = this.body.rows.length;
    for (const heading of this.headings) {
      const button = element("button", "", ...heading.childNodes);
      button.addEventListener("click", () => this.sortBy(heading));
      heading.append(button);
    }
    section.querySelector(".more")?.addEventListener("click", () => {
      this.limit += SegmentTable.MORE_ROWS;
      this.show();
    });
  }

  get rows() {
    this.parsedRows ??= everyRow(this.section, "tbody tr");
    return this.parsedRows;
  }

  sortBy(heading) {
    const startsLow = heading.matches(".number, .conditions, .predicts");
    const ascending = heading.ariaSort ? heading.ariaSort === "descending" : startsLow;
    for (const each of this.headings) each.removeAttribute("aria-sort");
    heading.ariaSort = ascending ? "ascending" : "descending";
    const keys = new Map(this.rows.map((row) => [row, sortKey(row.cells[heading.cellIndex])]));
    this.rows.sort((first, second) => compareKeys(keys.get(first), keys.get(second), ascending));
    this.show();
  }

  show() {
    const shown = this.rows.slice(0, this.limit);
    fill(this.body, shown);
    const extent = this.section.querySelector(".extent");
    if (!extent) return;
    extent.textContent = `Showing ${countText(shown.length)} of ${countText(this.rows.length)} segments.`;
    this.section.querySelector(".more").disabled = shown.length === this.rows.length;
  }
}

const collator = new Intl.Collator(undefined, { numeric: true });

function sortKey(cell) {
  return "number" in cell.dataset ? Number(cell.dataset.number) : cell.textContent;
}

// A figure that is undefined comes last, whichever the direction.
function compareKeys(first, second, ascending) {
  if (Number.isNaN(first)) return Number.isNaN(second) ? 0 : 1;
  if (Number.isNaN(second)) return -1;
  const order = typeof first === "string" ? collator.compare(first, second) : first - second;
  return ascending ? order : -order;
}

if (document.querySelector("#segments table")) new SegmentTable(document.getElementById("segments"));
