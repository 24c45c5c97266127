// A deck's chance at a table with some others, as `analysis/smash_up/against.py` finds it.

import { mean, sum } from "page/smash_up/judge.js";

export const deckOf = (a, b) => (a < b ? [a, b] : [b, a]);

export const decksAmong = (factions) => factions.flatMap((a, at) => factions.slice(at + 1).map((b) => deckOf(a, b)));

function permutations(items) {
  if (items.length < 2) return [items];
  return items.flatMap((first) => permutations(items.filter((one) => one !== first)).map((rest) => [first, ...rest]));
}

/** The named decks in every seat order, with the seat of the first. Further seats take theirs from the shuffles. */
function tablesOf(judge, named) {
  const orders = permutations(judge.seatNumbers);
  const taken = named.flat();
  const shuffles = named.length < judge.players ? judge.shuffles : judge.shuffles.slice(0, orders.length);
  return shuffles.map((shuffle, table) => {
    const free = shuffle.filter((faction) => !taken.includes(faction));
    const decks = [...named];
    while (decks.length < judge.players) decks.push(deckOf(free.shift(), free.shift()));
    const order = orders[table % orders.length];
    return { lineup: order.flatMap((deck) => decks[deck]), seat: order.indexOf(0) };
  });
}

/** The chance of the first of some decks, with its interval and the games of that very table. */
export function prospect(judge, named) {
  const tables = tablesOf(judge, named);
  const chances = tables.map(({ lineup, seat }) => judge.chances(lineup)[seat]);
  const trusts = tables.map(({ lineup }) => judge.trust(lineup));
  const chance = mean(chances);
  const misfit = judge.misfit * mean(chances.map((one, at) => trusts[at] * one * (1 - one)));
  let variance = judge.fitVariance(tables);
  let games = 0;
  if (named.length === judge.players) {
    const shared = Math.sqrt(mean(trusts));
    variance += misfit * (shared + (1 - shared) / tables.length);
    games = sum(tables.map(({ lineup }) => judge.gamesOf(lineup)));
  } else {
    const sampling = mean(chances.map((one) => (one - chance) ** 2)) / tables.length;
    variance += (misfit * (named.length - 1)) / (judge.players - 1) + sampling;
  }
  const size = (chance * (1 - chance)) / variance;
  return { ...judge.withInterval(chance, size, judge.cappedShare(named.flat())), games };
}

/** A row for each deck of some factions, best first. `table` gives the decks to judge, from that one. */
export function ranked(judge, factions, table) {
  const rows = decksAmong(factions).map((deck) => {
    const names = deck.map((faction) => judge.factions[faction]);
    return { names, pair: names.join("+"), ...prospect(judge, table(deck)) };
  });
  return rows.filter((row) => !row.isSwamped).sort((a, b) => b.estimate - a.estimate);
}
