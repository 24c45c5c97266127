"use strict";

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = heading.classList.contains("number")
    ? (a, b) => ("n" in b.dataset) - ("n" in a.dataset) || sign * (a.dataset.n - b.dataset.n) || 0
    : (a, b) => sign * a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[heading.cellIndex], b.cells[heading.cellIndex])));
}

// A link to a folded table or game unfolds it, and a game opens at its turning point.
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!(target instanceof HTMLDetailsElement)) return;
  target.open = true;
  const mark = target.querySelector("mark");
  if (mark) mark.parentNode.scrollTop = mark.offsetTop - mark.parentNode.clientHeight / 2;
}

document.addEventListener("click", (event) => {
  const heading = event.target.closest("th");
  const link = event.target.closest("a[href^='#']");
  if (heading) sortBy(heading);
  if (link) unfold(link.hash);
});
unfold(location.hash);
