// The replay viewer: stepping through a game, beside each seat's chance to win.

import { current, go, remember } from "page/address.js";
import { board, symbol } from "page/board.js";
import { plot } from "page/chart.js";
import { card, element, note, select } from "page/dom.js";
import { capitalised, number } from "page/words.js";

/** The first frame of the next turn, or else the last frame. */
function nextTurn(frames, at) {
  const found = frames.findIndex((frame) => frame.turn > frames[at].turn);
  return found < 0 ? frames.length - 1 : found;
}

/** The first frame of the turn that the frame before is in. */
const lastTurn = (frames, at) => frames.findIndex((frame) => frame.turn === frames[Math.max(at - 1, 0)].turn);

/** Where on the curve a frame lies. The curve's last point is the result. */
const turnOf = (game, at) => Math.max(game.frames[at].turn, 1) + (at === game.frames.length - 1 ? 1 : 0);

function curveRows(game, looks, word) {
  const end = turnOf(game, game.frames.length - 1);
  return game.curve.map(({ turn, seat, chance }) => ({
    ...looks[seat],
    turn,
    seat,
    value: 100 * chance,
    tip: `${turn === end ? "The end" : `${capitalised(word)} ${turn}`}, ${game.seats[seat]}: ${number(chance, "share")}`,
  }));
}

function firstFrame(game) {
  const asked = Number.parseInt(current().get("move"), 10);
  return game.frames[asked] ? asked : (game.turning ?? 0);
}

export async function render(view, { games, words, looks, spec }) {
  const game = games.find((one) => String(one.id) === current().get("id")) ?? games[0];
  const { frames } = game;
  const last = frames.length - 1;
  const [told, table, curve] = [
    element("div", { class: "told", role: "status" }),
    element("div"),
    element("div", { class: "plot" }),
  ];
  const slider = element("input", {
    type: "range",
    max: last,
    "aria-label": "Move",
    oninput: () => step(slider.valueAsNumber),
  });
  let at = firstFrame(game);
  let drawn;

  function show() {
    const frame = frames[at];
    const turn = turnOf(game, at);
    const chances = game.curve.filter((point) => point.turn === turn).map((point) => point.chance);
    const heading = `Move ${at} of ${last}${frame.turn ? `, ${words.turn} ${frame.turn}` : ""}`;
    const mark = at === game.turning && element("mark", {}, "Turning point: the winner leads from here on");
    slider.value = at;
    told.replaceChildren(
      element("p", {}, element("strong", {}, heading), " ", mark),
      element("pre", {}, frame.lines.join("\n")),
    );
    const chance = at === last ? "of the win" : `to win as the ${words.turn} began`;
    table.replaceChildren(...board(frame, { names: game.seats, looks, chances, words: { ...words, chance } }));
    drawn?.signal("now", turn).run();
  }

  function step(to) {
    at = Math.max(0, Math.min(to, last));
    remember({ id: game.id, move: at });
    show();
  }

  const button = (text, label, to) => element("button", { "aria-label": label, onclick: () => step(to()) }, text);
  const turn = capitalised(words.turn);
  const options = games.map((one) => [one.id, `Game ${one.id}: ${one.about}`]);
  const legend = game.seats.map((name, seat) => element("li", {}, symbol(looks[seat]), name));
  view.replaceChildren(
    card(
      "",
      select("replay-game", "Game", options, game.id, (id) => go({ id, move: null })),
      game.shows.map((sentence) => note("It shows this finding. ", sentence)),
      game.note && element("p", { class: "warning" }, game.note),
      game.curve.length ? [curve, element("ul", { class: "legend" }, legend)] : note(words.noCurve),
      element(
        "div",
        { class: "controls stepper" },
        button(`« ${turn}`, `Back a ${words.turn}`, () => lastTurn(frames, at)),
        button("‹ Move", "Back a move", () => at - 1),
        button("Move ›", "Forward a move", () => at + 1),
        button(`${turn} »`, `Forward a ${words.turn}`, () => nextTurn(frames, at)),
        game.turning !== null && button("Turning point", "Turning point", () => game.turning),
        slider,
      ),
      told,
      table,
      game.curve.length > 0 && note(words.method, " “All figures” checks them."),
    ),
  );
  if (game.curve.length) {
    drawn = await plot(curve, spec, curveRows(game, looks, words.turn));
    drawn.signal("end", turnOf(game, last));
    drawn.addEventListener("click", (_, item) => {
      if (item?.datum?.turn) step(frames.findIndex((_frame, place) => turnOf(game, place) >= item.datum.turn));
    });
  }
  show();
}
