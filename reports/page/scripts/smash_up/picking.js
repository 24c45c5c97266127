// Solving a snake draft by backward induction, as `analysis/smash_up/picking.py` does.

import { deckOf } from "page/smash_up/against.js";
import { mean } from "page/smash_up/judge.js";

const MOST_DRAFTS = 25_000; // For three or four players. Every draft of two is judged.

export const seatOf = (pick, players) => (pick < players ? pick : 2 * players - 1 - pick);

function lineupOf(picks) {
  const lineup = [];
  for (let seat = 0; seat < picks.length / 2; seat++) lineup.push(...deckOf(picks[seat], picks.at(-1 - seat)));
  return lineup;
}

/** How many options are followed up at each pick to come: always all at the first and the last. */
function widths(free, picksLeft, most) {
  const kept = Array.from({ length: picksLeft }, (_, made) => free - made);
  while (kept.reduce((product, width) => product * width, 1) > most) {
    const middle = kept.slice(1, -1);
    kept[1 + middle.lastIndexOf(Math.max(...middle))] -= 1;
  }
  return kept;
}

const bestBy = (items, worth) =>
  items.map((item) => [worth(item), item]).reduce((best, next) => (next[0] > best[0] ? next : best))[1];

class Search {
  constructor(judge, pool, picks) {
    Object.assign(this, { judge, pool, players: judge.players, made: picks.length });
    const free = pool.length - picks.length;
    this.widths = widths(free, 2 * this.players - picks.length, this.players === 2 ? Infinity : MOST_DRAFTS);
    this.isExact = this.widths.every((width, later) => width === free - later);
    this.usual = judge.strengths.map((row) => mean(pool.map((partner) => row[partner])));
  }

  free(picks) {
    return this.pool.filter((faction) => !picks.includes(faction));
  }

  /** Each player takes the faction with the strongest decks on average, and later its best partner. */
  guessedEnd(picks) {
    const draft = [...picks];
    while (draft.length < 2 * this.players) {
      const isFirstPick = draft.length < this.players;
      const worth = isFirstPick ? this.usual : this.judge.strengths[draft[seatOf(draft.length, this.players)]];
      draft.push(bestBy(this.free(draft), (faction) => worth[faction]));
    }
    return draft;
  }

  /** The draft with each of its most promising next picks. */
  options(picks) {
    const longer = this.free(picks).map((faction) => [...picks, faction]);
    const width = this.widths[picks.length - this.made];
    if (longer.length === width) return longer;
    const seat = seatOf(picks.length, this.players);
    const promises = longer.map((draft) => [this.judge.chances(lineupOf(this.guessedEnd(draft)))[seat], draft]);
    return promises
      .sort((a, b) => b[0] - a[0])
      .slice(0, width)
      .map(([, draft]) => draft);
  }

  /** How the draft ends if all pick their best. */
  end(picks) {
    if (picks.length === 2 * this.players) return { picks, chances: this.judge.chances(lineupOf(picks)) };
    const seat = seatOf(picks.length, this.players);
    const ends = this.options(picks).map((draft) => this.end(draft));
    return bestBy(ends, (end) => end.chances[seat]);
  }
}

/** Each option for the next pick, best first, with the picker's chance and the whole draft that follows. */
export function advice(judge, pool, picks) {
  const search = new Search(judge, pool, picks);
  const seat = seatOf(picks.length, judge.players);
  const ends = search.options(picks).map((draft) => search.end(draft).picks);
  const options = ends.map((draft) => ({ draft, ...judge.estimate(lineupOf(draft), seat) }));
  return { isExact: search.isExact, options: options.sort((a, b) => b.estimate - a.estimate) };
}

/** Each seat's chance after a whole draft. */
export const outcome = (judge, picks) => judge.seatNumbers.map((seat) => judge.estimate(lineupOf(picks), seat));
