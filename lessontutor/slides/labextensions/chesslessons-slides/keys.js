// Decides whose key it is. Listening on the window, it hears each key before a board or JupyterLab.

const ALWAYS = { PageDown: "forward", PageUp: "back", Escape: "leave" };
const UNLESS_TYPING = { b: "blank", B: "blank", ".": "blank" };
const MOVES = {
  ArrowRight: "forward",
  ArrowDown: "forward",
  " ": "forward",
  ArrowLeft: "back",
  ArrowUp: "back",
  Home: "first",
  End: "last",
};
const TAKES_TEXT = ".cm-content, textarea, input:not([type=range], [type=checkbox], [type=radio])";
const NOT_OURS = ".jp-Dialog, .lm-Menu, .jp-ModalCommandPalette";

export function listen(page, currentShow, resume) {
  // A board that was reached with Tab keeps the arrows. After a click they are the clicker's.
  let cameByTab = false;
  page.addEventListener("pointerdown", () => (cameByTab = false), true);
  page.addEventListener("keydown", hear, true);

  function hear(event) {
    const show = currentShow();
    if (event.target.closest?.(NOT_OURS)) return;
    if (event.key === "F5" && !event.ctrlKey && (resume() || page !== window)) return take(event);
    if (!show) return;
    if (event.key === "Tab") cameByTab = true;
    const action = actionFor(event, cameByTab);
    if (!action) return;
    take(event);
    cameByTab = false;
    if (!event.repeat) show.act(action, event.target);
  }
}

function take(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function actionFor({ key, target, shiftKey, ctrlKey, metaKey, altKey }, cameByTab) {
  const command = ctrlKey || metaKey;
  if (target.matches(".cm-content")) {
    if (key === "Enter" && (shiftKey || command)) return "run";
    if (command && key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  }
  if (command || altKey) return null;
  if (key in ALWAYS) return ALWAYS[key];
  if (target.matches(TAKES_TEXT)) return null;
  if (shiftKey && key === "Enter") return "forward";
  const movesTile = target.matches("li") && ["ArrowUp", "ArrowDown"].includes(key);
  if (cameByTab || movesTile) return null;
  return shiftKey && key === " " ? "back" : (MOVES[key] ?? UNLESS_TYPING[key]);
}
