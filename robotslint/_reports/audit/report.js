"use strict";

for (const header of document.querySelectorAll("th")) {
  header.addEventListener("click", () => {
    const body = header.closest("table").tBodies[0];
    const cell = (row) => row.cells[header.cellIndex];
    const rows = [...body.rows];
    const isNumeric = rows.some((row) => "value" in cell(row).dataset);
    const before = header.getAttribute("aria-sort");
    // The first click puts the largest number first, or the first word.
    const descends = before ? before === "ascending" : isNumeric;
    const compare = isNumeric
      ? (a, b) => (cell(a).dataset.value ?? -1) - (cell(b).dataset.value ?? -1)
      : (a, b) => cell(a).textContent.localeCompare(cell(b).textContent);
    body.append(...rows.sort((a, b) => (descends ? compare(b, a) : compare(a, b))));
    for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", descends ? "descending" : "ascending");
  });
}
