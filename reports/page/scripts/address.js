// The address holds the whole view, as in #game=smash-up&view=figures&players=3, so that a link can be shared.

const KEPT = ["game", "players", "without", "unowned"]; // From one view of a game to the next.

export const current = () => new URLSearchParams(location.hash.slice(1));

/** An address with some changes. A list is written as a repeated name, and null removes a name. */
function changed(address, changes) {
  for (const [name, value] of Object.entries(changes)) {
    address.delete(name);
    for (const one of [value ?? []].flat()) address.append(name, one);
  }
  return `#${address}`;
}

/** Show another view, which the browser's Back button leaves again. */
export function go(changes) {
  location.hash = changed(current(), changes);
}

/** Note a change that is on show already. */
export function remember(changes) {
  history.replaceState(null, "", changed(current(), changes));
}

/** An address, with the present filters wherever it has none of its own. */
export function withFilters(address) {
  const kept = KEPT.filter((name) => !address.has(name)).map((name) => [name, current().getAll(name)]);
  return changed(address, Object.fromEntries(kept));
}

/** A link to another view of this game. */
export const linkTo = (changes) => withFilters(new URLSearchParams(changed(new URLSearchParams(), changes).slice(1)));
