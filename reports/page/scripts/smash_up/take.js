// What should I take against this?

import { card, element, note } from "page/dom.js";
import { deckOf, ranked } from "page/smash_up/against.js";
import { loadJudge } from "page/smash_up/judge.js";
import {
  deckChooser,
  estimates,
  evidenceColumn,
  factionsIn,
  headline,
  ownedChooser,
  pairLink,
  scopeOf,
  text,
  tooClose,
} from "page/smash_up/parts.js";
import { table } from "page/table.js";
import { figure, number } from "page/words.js";

function answer(scope, judge, owned, rivals) {
  const named = rivals.map((names) => deckOf(...names.map((name) => judge.factions.indexOf(name))));
  const free = owned.filter((name) => !rivals.flat().includes(name)).map((name) => judge.factions.indexOf(name));
  if (free.length < 2) return note("A deck takes two factions that you own, besides those that it plays against.");
  const rows = ranked(judge, free, (deck) => [deck, ...named]);
  if (!rows.length) return note("Too many of these decks’ games ended at a cap to say.");
  const columns = [
    text("pair", "Deck", (row) => pairLink(row.names)),
    ...estimates("Wins", "share", scope.fair),
    evidenceColumn,
  ];
  const others = rivals.length + 1 < scope.players && " The other seats hold any other decks of the run.";
  return [
    headline(`Take ${rows[0].pair}: it wins ${figure(rows[0], "share")}.`),
    element(
      "p",
      {},
      tooClose(rows, (row) => row.pair),
    ),
    table("take", columns, rows, 15),
    note(`A fair share is ${number(scope.fair, "share")}. Every seat order counts alike.`, others),
  ];
}

export async function render(view, data, filters) {
  const scope = scopeOf(data, filters);
  const judge = await loadJudge(scope.judge);
  const offered = judge.factions.filter((name) => scope.isShown(name));
  const seats = judge.seatNumbers.slice(0, -1);
  const chosen = factionsIn("rival", 2 * seats.length, judge.factions);
  const rivals = seats.map((seat) => chosen.slice(2 * seat, 2 * seat + 2)).filter((deck) => deck.every(Boolean));
  const { owned, control } = ownedChooser(offered);
  const choosers = seats.map((seat) => deckChooser("rival", chosen, seat, seat ? "And perhaps" : "Against", offered));
  const found = rivals.length
    ? answer(scope, judge, owned, rivals)
    : note("Choose the two factions of a rival’s deck.");
  view.replaceChildren(card("What should I take against this?", choosers, control, found));
}
