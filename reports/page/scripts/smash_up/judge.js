// Evaluating the judge that `analysis/smash_up/portable.py` wrote. Nothing is fitted here.
// A line-up is a flat list of faction indexes: two for each seat, the lower first.

import { load } from "page/data.js";

const LEAST_CHANCE = 1e-3;

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const mean = (values) => sum(values) / values.length;

function normalised(values) {
  const total = sum(values);
  return values.map((value) => value / total);
}

class Judge {
  constructor(data) {
    Object.assign(this, data);
    this.seatNumbers = [...Array(this.players).keys()];
    const width = 2 * this.players;
    this.playedAt = new Map();
    for (let row = 0; row < data.played.games.length; row++) {
      this.playedAt.set(this.key(data.played.decks.slice(row * width, (row + 1) * width)), row);
    }
    this.racedAt = new Map(data.raced.map((one) => [this.key(one.decks), one]));
  }

  key(lineup) {
    return lineup.reduce((key, faction) => key * this.factions.length + faction, 0);
  }

  /** Each seat's chance by the model alone, as `Model.chances`. */
  modelled(lineup) {
    const strengths = this.seatNumbers.map((seat) => {
      const [a, b] = [lineup[2 * seat], lineup[2 * seat + 1]];
      // What a seat's own two factions do to each other cancels out.
      return lineup.reduce((total, other) => total + this.edges[a][other] + this.edges[b][other], this.strengths[a][b]);
    });
    const byOrder = this.seats.map((bonus) => normalised(strengths.map((own, seat) => Math.exp(own + bonus[seat]))));
    return byOrder.length === 1 ? byOrder[0] : this.seatNumbers.map((seat) => mean(byOrder.map((one) => one[seat])));
  }

  /** Each seat's chance, as `Judge.chances`. */
  chances(lineup) {
    const key = this.key(lineup);
    if (this.racedAt.has(key)) return this.racedAt.get(key).chances;
    const row = this.playedAt.get(key);
    const stored = this.players - 1;
    const residuals = row === undefined ? [] : this.played.residuals.slice(row * stored, (row + 1) * stored);
    residuals[stored] = -sum(residuals);
    return normalised(this.modelled(lineup).map((own, seat) => Math.max(own + (residuals[seat] ?? 0), LEAST_CHANCE)));
  }

  /** The weight of the model, beside that of the run's games of this matchup. */
  trust(lineup) {
    return 1 - (this.played.weights[this.playedAt.get(this.key(lineup))] ?? 0);
  }

  gamesOf(lineup) {
    const key = this.key(lineup);
    return (this.played.games[this.playedAt.get(key)] ?? 0) + (this.racedAt.get(key)?.games ?? 0);
  }

  /** Add a seat's row of `Terms.design`, times some amount, to a slope for each coefficient. */
  #addRow(slopes, lineup, seat, amount) {
    const { starts, couple } = this;
    const deck = lineup.slice(2 * seat, 2 * seat + 2);
    slopes[starts.seat + seat] += amount;
    slopes[starts.pair + couple[deck[0]][deck[1]]] += amount;
    for (const own of deck) {
      slopes[starts.faction + own] += amount;
      for (const other of lineup) slopes[starts.counter + couple[own][other]] += (amount * Math.sign(other - own)) / 2;
    }
  }

  /** How far the coefficients leave open the mean chance of some tables, each a `lineup` and a `seat`. */
  fitVariance(tables) {
    const slopes = new Float64Array(this.root.length);
    for (const { lineup, seat } of tables) {
      const chances = this.modelled(lineup);
      const scale = (this.trust(lineup) * chances[seat]) / tables.length;
      for (const other of this.seatNumbers) {
        this.#addRow(slopes, lineup, other, scale * ((other === seat ? 1 : 0) - chances[other]));
      }
    }
    const spread = new Float64Array(slopes.length);
    this.root.forEach((row, term) => {
      if (slopes[term]) for (let column = 0; column <= term; column++) spread[column] += slopes[term] * row[column];
    });
    return sum(spread.map((part) => part ** 2));
  }

  cappedShare(lineup) {
    return Math.max(...lineup.map((faction, at) => (at % 2 ? 0 : this.capped[faction][lineup[at + 1]])));
  }

  /** Wilson's interval for a chance that is as sure as so many games, stretched for capped games. */
  withInterval(estimate, size, capped) {
    const pull = this.z ** 2 / size;
    const centre = (estimate + pull / 2) / (1 + pull);
    const reach = Math.sqrt(pull * estimate * (1 - estimate) + pull ** 2 / 4) / (1 + pull);
    const [low, high] = [centre - reach, centre + reach];
    return { estimate, low: low * (1 - capped), high: high + capped * (1 - high), isSwamped: capped >= this.swamping };
  }

  /** One seat's chance with its interval, as `Judge.estimates`. */
  estimate(lineup, seat) {
    const chances = this.chances(lineup);
    const raced = this.racedAt.get(this.key(lineup));
    if (raced) return this.withInterval(chances[seat], raced.size, raced.capped);
    const doubts = chances.map((chance, one) => this.fitVariance([{ lineup, seat: one }]) / (chance * (1 - chance)));
    const size = 1 / (Math.max(...doubts) + this.trust(lineup) * this.misfit);
    return this.withInterval(chances[seat], size, this.cappedShare(lineup));
  }
}

const judges = new Map();

export async function loadJudge(name) {
  if (!judges.has(name)) judges.set(name, new Judge(await load(name)));
  return judges.get(name);
}
