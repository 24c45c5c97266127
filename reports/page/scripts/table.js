// A table that can be sorted and searched, and keeps both in the address.

import { current, remember } from "page/address.js";
import { element, note } from "page/dom.js";
import { count, interval, number, whole } from "page/words.js";

const FEWEST_TO_SEARCH = 13;
const FLAGS = { 1: "▲ above", "-1": "▼ below" };
const TEXTS = {
  text: (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : (value ?? "")),
  count: (value) => whole(value),
  figure: (value, column) => number(value, column.unit),
  interval: (value, column, row) => (value === null || value === undefined ? "" : interval(row, column.unit)),
  flag: (value) => FLAGS[value] ?? "",
};
const collator = new Intl.Collator("en", { numeric: true });

const textOf = (row, column) => TEXTS[column.kind](row[column.key], column, row);

const classOf = (column) => (column.kind === "text" ? "" : `number ${column.kind}`);

/** Rows without a value come last either way. */
function sorted(rows, column, sign) {
  const [key, isText] = [column.key, column.kind === "text"];
  const known = rows.filter((row) => row[key] !== null && row[key] !== undefined);
  const unknown = rows.filter((row) => row[key] === null || row[key] === undefined);
  known.sort((a, b) => sign * (isText ? collator.compare(a[key], b[key]) : a[key] - b[key]));
  return [...known, ...unknown];
}

function matching(rows, columns, search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const searched = columns.filter((column) => column.kind === "text");
  return rows.filter((row) => {
    const text = searched.map((column) => textOf(row, column)).join(" ");
    return words.every((word) => text.toLowerCase().includes(word));
  });
}

function line(row, columns) {
  const cell = (column) => element("td", { class: classOf(column) }, column.cell?.(row) ?? textOf(row, column));
  return element("tr", {}, columns.map(cell));
}

/**
 * `name` is the table's own in the address. A column has a `key`, a `heading`, a `kind` among TEXTS and a `unit`,
 * and may make its own `cell` of a row. Only the `first` rows are shown until more are asked for.
 */
export function table(name, columns, rows, first = 30) {
  const [sortName, searchName] = [`sort-${name}`, `find-${name}`];
  const body = element("tbody");
  const foot = element("div");
  const headings = columns.map((column) =>
    element("th", { class: classOf(column) }, element("button", { onclick: () => sortBy(column) }, column.heading)),
  );
  let most = first;

  function sortBy(column) {
    const [ascending, descending] = [column.key, `-${column.key}`];
    const [usual, reverse] = column.kind === "text" ? [ascending, descending] : [descending, ascending];
    remember({ [sortName]: current().get(sortName) === usual ? reverse : usual });
    fill();
  }

  function search(event) {
    remember({ [searchName]: event.target.value || null });
    fill();
  }

  function showAll() {
    most = Infinity;
    fill();
  }

  function fill() {
    const order = current().get(sortName) ?? "";
    const sign = order.startsWith("-") ? -1 : 1;
    const place = columns.findIndex((column) => column.key === order.replace(/^-/, ""));
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[place]?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const found = matching(rows, columns, current().get(searchName) ?? "");
    const shown = place < 0 ? found : sorted(found, columns[place], sign);
    body.replaceChildren(...shown.slice(0, most).map((row) => line(row, columns)));
    foot.replaceChildren();
    if (!shown.length) foot.append(note("No row matches."));
    if (shown.length > most)
      foot.append(element("button", { onclick: showAll }, `Show all ${count(shown.length, "row")}`));
  }

  fill();
  const words = current().get(searchName) ?? "";
  const isLong = rows.length >= FEWEST_TO_SEARCH && columns.some((column) => column.kind === "text");
  const box = {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the table",
    value: words,
    oninput: search,
  };
  const grid = element("table", {}, element("thead", {}, element("tr", {}, headings)), body);
  return element(
    "div",
    {},
    (isLong || words) && element("input", box),
    element("div", { class: "scroll" }, grid),
    foot,
  );
}
