// A chapter's filters, by player count and by set.

import { current, go } from "page/address.js";

const boxesOf = (chapter) => [...chapter.querySelectorAll(".filters [name=sets]")];

/** Set the controls as the address says, and return what they choose. */
export function readFilters(chapter) {
  const select = chapter.querySelector(".filters [name=players]");
  if (select) {
    select.value = current().get("players") ?? "";
    select.selectedIndex = Math.max(select.selectedIndex, 0);
  }
  const players = Number(select?.value) || null;
  const without = current().getAll("without");
  for (const box of boxesOf(chapter)) box.checked = !without.includes(box.value);
  if (without.length) chapter.querySelector(".sets")?.setAttribute("open", "");
  const hasPlayers = (count) => !players || !count || Number(count) === players;
  const hasSets = (sets) => !sets.some((name) => without.includes(name));
  return { players, hasPlayers, hasSets, isShown: (row) => hasPlayers(row._players) && hasSets(row._sets) };
}

export function watchFilters(chapter) {
  chapter.querySelector(".filters").addEventListener("change", ({ target }) => {
    const unticked = boxesOf(chapter).filter((box) => !box.checked);
    if (target.name === "players") go({ players: target.value || null, at: null });
    else go({ without: unticked.map((box) => box.value), at: null });
  });
}
