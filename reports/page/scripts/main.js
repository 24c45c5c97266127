// Showing the view that the address names.

import { current, withFilters } from "page/address.js";
import { drawChart, release } from "page/chart.js";
import { load } from "page/data.js";
import { readFilters, watchFilters } from "page/filters.js";
import { table } from "page/table.js";

const chapters = [...document.querySelectorAll(".chapter")];
let filters;
let shownView;
let work = Promise.resolve();

/** Do one thing after another, and mark the page as busy meanwhile. */
function queue(task) {
  document.body.ariaBusy = "true";
  const mine = work.then(task).catch(reportError);
  work = mine;
  mine.then(() => {
    if (work === mine) document.body.ariaBusy = "false";
  });
}

async function drawItem(holder) {
  if (!holder.checkVisibility()) return;
  const data = await load(holder.dataset.from);
  if (holder.classList.contains("chart")) await drawChart(holder, data, filters.isShown);
  else holder.replaceChildren(table(holder.dataset.from, data.columns, data.rows.filter(filters.isShown)));
}

// Charts and tables are drawn as they come into sight, so that the page opens at once.
const sight = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      sight.unobserve(target);
      queue(() => drawItem(target));
    }
  },
  { rootMargin: "200px" },
);

/** Show the one of some elements that the address names, or else the first, and mark its link. */
function choose(elements, links, name) {
  const chosen = elements.find((one) => one.dataset[name] === current().get(name)) ?? elements[0];
  for (const one of elements) one.hidden = one !== chosen;
  for (const link of links) link.ariaCurrent = link.dataset[name] === chosen.dataset[name] ? "page" : null;
  return chosen;
}

/** A view that a script builds is built anew, and the control that had the keyboard keeps it. */
async function build(view) {
  const { render } = await import(view.dataset.script);
  const data = await load(view.dataset.from);
  const focused = document.activeElement.id;
  release(view);
  await render(view, data, filters);
  view.querySelector(`[id="${focused}"]`)?.focus({ preventScroll: true });
}

async function scrollTo(target) {
  if (target instanceof HTMLDetailsElement) target.open = true;
  for (const holder of target.querySelectorAll(".chart, .table")) await drawItem(holder);
  target.scrollIntoView();
}

async function show() {
  const chapter = choose(chapters, document.querySelectorAll("header nav a"), "game");
  const view = choose([...chapter.querySelectorAll(".view")], chapter.querySelectorAll(".views a"), "view");
  filters = readFilters(chapter);
  for (const one of view.querySelectorAll("[data-players]")) one.hidden = !filters.hasPlayers(one.dataset.players);
  const answers = [...view.querySelectorAll(".answer")];
  const answer = answers.find((one) => Number(one.dataset.answers) === filters.players) ?? answers[0];
  for (const one of answers) one.hidden = one !== answer;
  sight.disconnect();
  if (view.dataset.script) await build(view);
  if (view !== shownView) window.scrollTo(0, 0);
  shownView = view;
  const target = document.getElementById(current().get("at"));
  if (target) await scrollTo(target);
  for (const holder of view.querySelectorAll(".chart, .table")) sight.observe(holder);
}

// A link within a game keeps the reader's filters.
document.addEventListener("click", (event) => {
  const link = event.target.closest(".chapter a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.hash = withFilters(new URLSearchParams(link.hash.slice(1)));
  if (link.closest("table")) window.scrollTo(0, 0);
});
window.addEventListener("hashchange", () => queue(show));
if (chapters.length) {
  chapters.forEach(watchFilters);
  queue(show);
}
