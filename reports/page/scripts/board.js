// The table at one moment of a replay: a `Board` of `simcore/stepping/boards.py`.

import { element, note } from "page/dom.js";
import { capitalised, number } from "page/words.js";

export const symbol = (look) => element("span", { style: `color: ${look.colour}` }, `${look.symbol} `);

const cards = (names) =>
  element(
    "ul",
    { class: "cards" },
    names.map((name) => element("li", {}, name)),
  );

/** Each seat's share of a bar that is full at the breakpoint. */
function meter(place, total, looks) {
  const full = Math.max(place.breakpoint, total, 1);
  const part = (side, seat) =>
    element("span", { style: `width: ${(100 * side.total) / full}%; background: ${looks[seat].colour}` });
  return element("div", { class: "meter" }, place.sides.map(part));
}

function side({ total, cards: names }, seat, looks) {
  const heading = element("strong", {}, symbol(looks[seat]), `Seat ${seat}`, total !== null && `: ${total}`);
  return element("div", { class: "side" }, heading, cards(names));
}

function placeBox(place, looks) {
  const isKnown = place.sides.every((one) => one.total !== null);
  const total = place.sides.reduce((sum, one) => sum + one.total, 0);
  const breaks = place.breakpoint !== null;
  const filled = isKnown ? `Power ${total} of ${place.breakpoint}` : `Breakpoint ${place.breakpoint}`;
  return element(
    "section",
    { class: "place" },
    element("h3", {}, place.name),
    note(breaks ? `${filled}, ${place.about}` : capitalised(place.about)),
    breaks && isKnown && meter(place, total, looks),
    place.cards.length > 0 && cards(place.cards),
    place.sides.map((one, seat) => (!breaks || one.cards.length > 0 || one.total > 0) && side(one, seat, looks)),
  );
}

function playerBox(player, seat, { names, looks, chances, words }) {
  const chance = chances.length > 0 && `${number(chances[seat], "share")} ${words.chance}`;
  const facts = [`${words.points}: ${player.score}`, chance, player.status].filter(Boolean);
  return element(
    "section",
    { class: "player" },
    element("h3", {}, symbol(looks[seat]), capitalised(names[seat])),
    element("p", {}, facts.join(" · ")),
    player.hand && (player.hand.length ? cards(player.hand) : note("No cards in hand.")),
  );
}

/** `seats` has their `names`, `looks` and `chances`, and the game's `words`. */
export function board({ places, players }, seats) {
  const placeBoxes = places.map((place) => placeBox(place, seats.looks));
  const playerBoxes = players.map((player, seat) => playerBox(player, seat, seats));
  return [element("div", { class: "boxes" }, placeBoxes), element("div", { class: "boxes" }, playerBoxes)];
}
