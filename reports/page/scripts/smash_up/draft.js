// The draft helper: click the picks as they are made, and see the best next ones.

import { go } from "page/address.js";
import { card, element, note } from "page/dom.js";
import { loadJudge } from "page/smash_up/judge.js";
import { estimates, factionsIn, headline, ownedChooser, scopeOf, text, tooClose } from "page/smash_up/parts.js";
import { advice, outcome, seatOf } from "page/smash_up/picking.js";
import { table } from "page/table.js";
import { figure } from "page/words.js";

const EXACT = "Every way to finish the draft was judged.";
const ROUGH = "There are too many drafts to judge each, so only the most promising replies were followed up.";
const CAPPED = "Too many of these decks’ games ended at a cap to say.";

const decksOf = (picks, judge) =>
  judge.seatNumbers.map((seat) => picks.filter((_, pick) => seatOf(pick, judge.players) === seat).join("+"));

function seatsSoFar(judge, picks) {
  const box = (deck, seat) =>
    element("section", { class: "player" }, element("h3", {}, `Seat ${seat}`), deck || note("No pick yet."));
  return element("div", { class: "boxes seats" }, decksOf(picks, judge).map(box));
}

function nextPick(scope, judge, pool, picks) {
  const indexes = (names) => names.map((name) => judge.factions.indexOf(name));
  const { isExact, options } = advice(judge, indexes(pool), indexes(picks));
  const rows = options.map((option) => {
    const draft = option.draft.map((faction) => judge.factions[faction]);
    const unknown = option.isSwamped && { estimate: null, low: null, high: null };
    return { ...option, ...unknown, pick: draft[picks.length], end: decksOf(draft, judge).join(" v ") };
  });
  const button = (row) => {
    const id = `pick-${rows.indexOf(row)}`;
    return element("button", { id, onclick: () => go({ picks: [...picks, row.pick] }) }, row.pick);
  };
  const columns = [
    text("pick", "Pick", button),
    ...estimates("Picker wins", "share", scope.fair),
    text("end", "It should end", (row) => element("span", { class: "unbroken" }, row.end)),
  ];
  const turn = `Pick ${picks.length + 1} of ${2 * judge.players}, for seat ${seatOf(picks.length, judge.players)}`;
  const [best] = rows;
  return [
    headline(best.isSwamped ? `${turn}. ${CAPPED}` : `${turn}: take ${best.pick}.`),
    note(!best.isSwamped && tooClose(rows, (row) => row.pick), " Click each pick as it is made."),
    table("draft", columns, rows, Infinity),
    note("Each chance supposes that all then pick their best. ", isExact ? EXACT : ROUGH),
  ];
}

function result(judge, picks) {
  const chances = outcome(
    judge,
    picks.map((name) => judge.factions.indexOf(name)),
  );
  if (chances[0].isSwamped) return headline(CAPPED);
  const line = (deck, seat) => element("li", {}, `Seat ${seat}, with ${deck}, wins ${figure(chances[seat], "share")}.`);
  return [headline("The draft is over."), element("ul", {}, decksOf(picks, judge).map(line))];
}

export async function render(view, data, filters) {
  const scope = scopeOf(data, filters);
  const judge = await loadJudge(scope.judge);
  const { owned, control } = ownedChooser(judge.factions.filter((name) => scope.isShown(name)));
  const needed = 2 * judge.players;
  const given = [...factionsIn("picks", needed, owned), ""];
  const picks = given.slice(0, given.indexOf(""));
  const button = (id, words, kept) =>
    element("button", { id, disabled: !picks.length, onclick: () => go({ picks: kept }) }, words);
  const buttons = element(
    "div",
    { class: "controls" },
    button("undo", "Undo", picks.slice(0, -1)),
    button("again", "Start again", []),
  );
  let body = note(`${judge.players} players need ${needed} factions, and ${owned.length} are on offer.`);
  if (picks.length === needed) body = result(judge, picks);
  else if (owned.length >= needed) body = nextPick(scope, judge, owned, picks);
  view.replaceChildren(card("Snake draft", control, seatsSoFar(judge, picks), buttons, body));
}
