// Drawing a chart of `vega.py` with Vega-Lite.

import { element, note } from "page/dom.js";

const LABEL_PIXELS = 150;
const views = new WeakMap();

document.addEventListener("pointerdown", () => document.querySelector(".vg-tooltip")?.classList.remove("visible"));

/** Draw a specification in an element that is on the page. */
export async function plot(place, spec, rows) {
  const values = structuredClone(rows); // Vega writes on its rows.
  const drawn = await window.vegaEmbed(place, { ...spec, data: { values } }, { actions: false, renderer: "svg" });
  // Vega shows a figure when a pointer moves over it, which a finger's tap does not do.
  drawn.view.addEventListener("click", (event, item) => drawn.view.tooltip()(null, event, item, item?.tooltip));
  views.set(place, drawn.view);
  return drawn.view;
}

/** Let go of the charts within an element. */
export function release(within) {
  for (const place of within.querySelectorAll(".plot")) views.get(place)?.finalize();
}

export async function drawChart(holder, { spec, panels, rowPixels, cellPixels }, isShown) {
  const drawn = panels
    .map(({ title, rows }) => ({ title, rows: rows.filter(isShown), place: element("div", { class: "plot" }) }))
    .filter(({ rows }) => rows.length);
  release(holder);
  holder.replaceChildren(
    ...drawn.map(({ title, place }) => element("div", { class: "panel" }, title && element("h4", {}, title), place)),
  );
  if (!drawn.length) holder.append(note("This chart has nothing for these filters."));
  for (const { rows, place } of drawn) {
    const columns = new Set(rows.map((row) => row.series)).size;
    place.style.minWidth = `${LABEL_PIXELS + columns * cellPixels}px`;
  }
  const height = (rows) => spec.height ?? rowPixels * new Set(rows.map((row) => row.key)).size;
  await Promise.all(drawn.map(({ rows, place }) => plot(place, { ...spec, height: height(rows) }, rows)));
}
