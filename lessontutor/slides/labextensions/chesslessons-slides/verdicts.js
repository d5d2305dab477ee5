// Keeps room on a slide for each exercise's verdict, so that no verdict can move the slide.
// One that needs more room than there is scrolls in its own box.

// An exercise that is played has a board in place of a verdict.
const BOX = ".chesslessons-exercise:not(:has(.chesslessons-still)) .jp-Cell-outputWrapper";
const ROOM = 360; // Pixels, for a failed check with its board beside it.
const ROOM_UNDER_TABLE = 170; // A trace needs the slide's width, and its verdict is short.
const needs = new WeakMap();

export function awaitsVerdict(slide) {
  return [...slide.querySelectorAll(BOX)].some((box) => needs.has(box));
}

export function isInVerdict(node) {
  return Boolean(node.closest(BOX));
}

// Until the slide is in use, a box also makes room for what it holds already, such as tiles.
export function reserveRoom(slide, isInUse) {
  for (const box of slide.querySelectorAll(".jp-Cell-outputWrapper")) {
    box.style.height = "";
    const room = box.closest(".chesslessons-trace") ? ROOM_UNDER_TABLE : ROOM;
    if (!box.matches(BOX)) needs.delete(box);
    else if (!isInUse) needs.set(box, Math.max(room, box.scrollHeight + 1));
    if (needs.has(box)) box.style.height = `${needs.get(box)}px`;
  }
}

export function giveTheRest(slide) {
  const box = slide.lastElementChild.querySelector(BOX);
  if (!needs.has(box)) return;
  const { bottom, height } = slide.getBoundingClientRect();
  const rest = ((bottom - box.getBoundingClientRect().top) * slide.offsetHeight) / height;
  box.style.height = `${Math.max(box.offsetHeight, Math.floor(rest) - 1)}px`;
}
