// What Smash Up's views share: the chosen player count, links, columns and controls.

import { current, go, linkTo } from "page/address.js";
import { element, select } from "page/dom.js";
import { count, listing, number } from "page/words.js";

/** The chosen count's figures, with the factions that the filters leave. */
export function scopeOf(data, filters) {
  const figures = data.counts.find((one) => one.players === filters.players) ?? data.counts[0];
  const sets = new Map(data.sets);
  const isShown = (...names) => filters.hasSets(names.map((name) => sets.get(name)));
  return { ...figures, sets, isShown, fair: 1 / figures.players };
}

/** A line may break after the + in a deck's name. */
function link(words, changes) {
  const parts = words.split(/(?<=\+)/).map((part, place) => [place > 0 && element("wbr"), part]);
  return element("a", { href: linkTo(changes) }, parts);
}

export const factionLink = (name) => link(name, { view: "factions", faction: name });

export const pairLink = (names, text = names.join("+")) => link(text, { view: "pairs", deck: names });

export const matchupLink = (own, rival, text) => link(text, { view: "pairs", deck: own, rival });

export const takeLink = (rival, text) => link(text, { view: "take", rival });

export const text = (key, heading, cell) => ({ key, heading, kind: "text", cell });

/** A figure on blue if it is above `fair`, and on orange if below. The colour is full at `span` from there. */
function shaded(value, unit, fair, span) {
  const depth = Math.min(Math.abs(value - fair) / span, 1) * 0.45;
  const colour = value > fair ? "0 114 178" : "213 94 0";
  return element("span", { class: "shaded", style: `background: rgb(${colour} / ${depth})` }, number(value, unit));
}

/** The columns of an estimate and of its interval. */
export function estimates(heading, unit, fair = 0) {
  const cell = (row) => (row.estimate === null ? "" : shaded(row.estimate, unit, fair, unit === "share" ? 0.3 : 0.15));
  return [
    { key: "estimate", heading, kind: "figure", unit, cell },
    { key: "low", heading: "95% interval", kind: "interval", unit },
  ];
}

export const evidence = (games) => (games ? `played, ${count(games, "game")}` : "predicted");

export const evidenceColumn = {
  key: "games",
  heading: "This table",
  kind: "count",
  cell: (row) => evidence(row.games),
};

/** A sentence that names the rows whose intervals overlap the first's, if any do. */
export function tooClose([best, ...rest], name) {
  const close = rest.filter((row) => row.high >= best.low).map(name);
  if (close.length > 3) close.splice(2, Infinity, `${close.length - 2} more`);
  return close.length > 0 && `Too close to tell from it: ${listing(close)}.`;
}

/** So many of the factions that the address lists under a name. One that is unknown, or `taken`, is blank. */
export function factionsIn(name, size, known, taken = []) {
  const given = current().getAll(name);
  const chosen = [];
  for (let place = 0; place < size; place++) {
    const isFree = known.includes(given[place]) && ![...taken, ...chosen].includes(given[place]);
    chosen.push(isFree ? given[place] : "");
  }
  return chosen;
}

/** Two lists, which choose one deck of the factions that the address has under a name. */
export function deckChooser(name, chosen, deck, label, offered) {
  const list = (place, words) => {
    const free = [...new Set([...offered.filter((one) => !chosen.includes(one)), chosen[place]])].filter(Boolean);
    const options = [["", "Choose…"], ...free.sort().map((one) => [one, one])];
    const choose = (faction) => go({ [name]: chosen.with(place, faction) });
    return select(`${name}-${place}`, words, options, chosen[place], choose);
  };
  return element("div", { class: "controls deck" }, list(2 * deck, label), list(2 * deck + 1, "with"));
}

let isOwnedOpen = false;

/** The factions that the reader owns, and the boxes that choose them. */
export function ownedChooser(offered) {
  const unowned = current().getAll("unowned");
  const owned = offered.filter((name) => !unowned.includes(name));
  const box = (name, place) => {
    const onchange = () =>
      go({ unowned: owned.includes(name) ? [...unowned, name] : unowned.filter((one) => one !== name) });
    const input = element("input", { type: "checkbox", id: `own-${place}`, checked: owned.includes(name), onchange });
    return element("label", { class: "chip" }, input, ` ${name}`);
  };
  const ontoggle = (event) => {
    isOwnedOpen = event.target.open;
  };
  const control = element(
    "details",
    { open: isOwnedOpen, ontoggle },
    element("summary", {}, `Factions that I own: ${owned.length} of ${offered.length}`),
    offered.map(box),
    element("button", { id: "own-all", onclick: () => go({ unowned: null }) }, "All"),
    " ",
    element("button", { id: "own-none", onclick: () => go({ unowned: offered }) }, "None"),
  );
  return { owned, control };
}

export const headline = (...children) => element("p", { class: "headline", role: "status" }, children);
