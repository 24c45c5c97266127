// Every pair, one pair with its opponents, or the matchup of two.

import { card, element, note } from "page/dom.js";
import { deckOf, prospect, ranked } from "page/smash_up/against.js";
import { loadJudge } from "page/smash_up/judge.js";
import {
  deckChooser,
  estimates,
  evidenceColumn,
  factionLink,
  factionsIn,
  headline,
  matchupLink,
  pairLink,
  scopeOf,
  takeLink,
  text,
} from "page/smash_up/parts.js";
import { table } from "page/table.js";
import { count, figure, number } from "page/words.js";

const SHOWN_OPPONENTS = 5;

function list(scope, chosen) {
  const rows = scope.pairs
    .map((row) => ({ ...row, names: [row.faction_a, row.faction_b], gain: row.synergy?.estimate }))
    .filter((row) => scope.isShown(...row.names) && chosen.every((name) => !name || row.names.includes(name)));
  const columns = [
    text("pair", "Pair", (row) => pairLink(row.names)),
    ...estimates("Win rate", "share", scope.fair),
    { key: "gain", heading: "Synergy (pp)", kind: "figure", unit: "pp" },
    { key: "games", heading: "Games", kind: "count" },
  ];
  return card("Pairs", table("pairs", columns, rows));
}

function standing(scope, names) {
  const place = scope.pairs.findIndex((row) => names.includes(row.faction_a) && names.includes(row.faction_b));
  const row = scope.pairs[place];
  if (!row) return card("", note(`This run has no win rate for ${names.join("+")}.`));
  const synergy = row.synergy && ` Its synergy is ${figure(row.synergy, "pp")}, beyond the sum of its factions.`;
  return card(
    "",
    headline(
      factionLink(row.faction_a),
      "+",
      factionLink(row.faction_b),
      ` wins ${figure(row, "share")} of its games.`,
    ),
    element("p", {}, `It ranks ${place + 1} of ${scope.pairs.length}, over ${count(row.games, "game")}.`, synergy),
    takeLink(names, "What should I take against it?"),
  );
}

const otherSeats = (scope) =>
  scope.players > 2 && ` The other seats hold any other decks, and a fair share is ${number(scope.fair, "share")}.`;

const indexes = (judge, names) => deckOf(...names.map((name) => judge.factions.indexOf(name)));

function matchup(scope, judge, own, rival) {
  const decks = [indexes(judge, own), indexes(judge, rival)];
  const [mine, theirs] = [prospect(judge, decks), prospect(judge, decks.toReversed())];
  if (mine.isSwamped) return card("Matchup", note("Too many of these decks’ games ended at a cap to say."));
  const source = mine.games
    ? `Played: this matchup has ${count(mine.games, "game")}, which are joined with a model of all the others.`
    : "Predicted: this comes from a model of all the matchups.";
  return card(
    "Matchup",
    headline(`${own.join("+")} wins ${figure(mine, "share")}, and ${rival.join("+")} ${figure(theirs, "share")}.`),
    note(source, " Every seat order counts alike.", otherSeats(scope)),
  );
}

function opponents(scope, judge, own) {
  const deck = indexes(judge, own);
  const isFree = (faction) => !deck.includes(faction) && scope.isShown(judge.factions[faction]);
  const rows = ranked(judge, [...judge.factions.keys()].filter(isFree), (rival) => [deck, rival]);
  const columns = [
    text("pair", "Opponent", (row) => matchupLink(own, row.names, row.pair)),
    ...estimates("It wins", "share", scope.fair),
    evidenceColumn,
  ];
  const end = (title, name, ordered) => card(title, table(name, columns, ordered, SHOWN_OPPONENTS));
  return [
    element(
      "div",
      { class: "columns" },
      end("Easiest opponents", "easiest", rows),
      end("Hardest opponents", "hardest", rows.toReversed()),
    ),
    note("Each chance joins a model with any games of that matchup.", otherSeats(scope)),
  ];
}

export async function render(view, data, filters) {
  const scope = scopeOf(data, filters);
  const judge = await loadJudge(scope.judge);
  const offered = judge.factions.filter((name) => scope.isShown(name));
  const own = factionsIn("deck", 2, judge.factions);
  const rival = factionsIn("rival", 2, judge.factions, own);
  const hasDeck = own.every(Boolean);
  const without = (taken) => offered.filter((name) => !taken.includes(name));
  const choosers = card(
    "",
    deckChooser("deck", own, 0, "Pair", offered),
    hasDeck && deckChooser("rival", rival, 0, "Against", without(own)),
  );
  if (!hasDeck) return view.replaceChildren(choosers, list(scope, own));
  const versus = rival.every(Boolean) ? [matchup(scope, judge, own, rival)] : [];
  view.replaceChildren(choosers, ...versus, standing(scope, own), ...opponents(scope, judge, own));
}
