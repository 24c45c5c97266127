// The list of factions, and a page for each.

import { current, go } from "page/address.js";
import { card, element, note, select } from "page/dom.js";
import { estimates, factionLink, headline, pairLink, scopeOf, text } from "page/smash_up/parts.js";
import { table } from "page/table.js";
import { number } from "page/words.js";

const STANDS_OUT = { key: "flag", heading: "Stands out", kind: "flag" };

function list(scope) {
  const rows = scope.factions.map((row) => ({ ...row, set: scope.sets.get(row.faction) }));
  const columns = [
    text("faction", "Faction", (row) => factionLink(row.faction)),
    ...estimates("Win rate", "share", scope.fair),
    { key: "games", heading: "Games", kind: "count" },
    text("set", "Set"),
  ];
  const shown = rows.filter((row) => scope.isShown(row.faction));
  return card("Factions", note("Choose one to see why it wins or loses."), table("factions", columns, shown, Infinity));
}

function why(page) {
  const reasons = page.reasons.map((reason) => element("li", {}, reason));
  const columns = [
    text("measure", "Its decks"),
    { key: "estimate", heading: "Figure", kind: "figure", unit: "number" },
    { key: "field", heading: "Field", kind: "figure", unit: "number" },
    STANDS_OUT,
    { key: "low", heading: "95% interval", kind: "interval", unit: "number" },
  ];
  return card(
    page.question,
    reasons.length ? element("ul", {}, reasons) : element("p", {}, "These games show nothing that sets it apart."),
    table("habits", columns, page.habits),
    note("The field is the average faction. These figures tell how its decks play, and do not prove a cause."),
  );
}

function partners({ faction }, scope) {
  const rows = scope.pairs
    .filter((row) => [row.faction_a, row.faction_b].includes(faction))
    .map((row) => ({ ...row, partner: row.faction_a === faction ? row.faction_b : row.faction_a }))
    .map((row) => ({ ...row, gain: row.synergy?.estimate }))
    .filter((row) => scope.isShown(row.partner));
  const columns = [
    text("partner", "Partner", (row) => pairLink([faction, row.partner], row.partner)),
    ...estimates("Win rate", "share", scope.fair),
    { key: "gain", heading: "Synergy (pp)", kind: "figure", unit: "pp" },
  ];
  return card("Partners", table("partners", columns, rows, 10));
}

function counters(page, scope) {
  const rows = page.counters.filter((row) => scope.isShown(row.against));
  const columns = [
    text("against", "Against", (row) => factionLink(row.against)),
    ...estimates("Edge (pp)", "pp"),
    STANDS_OUT,
  ];
  const about = "What it gains or loses by meeting each faction, beyond both decks’ strengths. The worst come first.";
  const unknown = "These games cannot tell one meeting from another.";
  return card("Counters", page.counters.length ? [table("counters", columns, rows, 10), note(about)] : note(unknown));
}

function cards(page) {
  const describe = (row) => {
    const played =
      row.played !== null && note(`Played in ${number(row.played, "share")} of the games in which it could be.`);
    return element("div", { class: "printed" }, element("strong", {}, row.heading), element("p", {}, row.text), played);
  };
  const rows = page.cards.map((row) => ({ ...row, all: `${row.heading} ${row.text}` }));
  const isMeasured = rows.some((row) => row.estimate !== null);
  const about = isMeasured
    ? "A card’s worth is what one copy adds to the chance to win, against a blank that cannot be played."
    : "This run has not measured the cards against a blank.";
  const columns = [text("all", "Card", describe), ...(isMeasured ? estimates("Worth (pp)", "pp") : [])];
  return card("Cards", note(about), table("cards", columns, rows));
}

export function render(view, data, filters) {
  const scope = scopeOf(data, filters);
  const page = scope.factions.find((row) => row.faction === current().get("faction"));
  if (!page) return view.replaceChildren(list(scope));
  const names = scope.factions.map((row) => row.faction).filter((name) => scope.isShown(name) || name === page.faction);
  const options = [["", "All factions"], ...names.sort().map((name) => [name, name])];
  const chooser = select("faction", "Faction", options, page.faction, (faction) => go({ faction: faction || null }));
  view.replaceChildren(
    card("", chooser, headline(page.standing)),
    element("div", { class: "columns" }, why(page), element("div", {}, partners(page, scope), counters(page, scope))),
    cards(page),
  );
}
