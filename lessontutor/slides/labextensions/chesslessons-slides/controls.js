// The bar under the slides: all that the keys do, for the mouse.
import { add } from "./dom.js";

export function addControls(parent, slides, show) {
  const bar = add(parent, "nav", { className: "chesslessons-controls", ariaLabel: "Slide show" });
  const button = (textContent, action, title) =>
    add(bar, "button", { textContent, title, onclick: () => show.act(action) });

  const status = add(bar, "span", { role: "status" });
  const stop = button("Stop", "stop", "Interrupt Python");
  const chooser = add(bar, "select", { ariaLabel: "Slide" });
  slides.forEach(({ title }, at) => chooser.add(new Option(`${at + 1}/${slides.length} ${title}`)));
  chooser.onchange = () => show.goTo(chooser.selectedIndex);
  button("‹ Back", "back", "Page Up");
  button("Next ›", "forward", "Page Down");
  button("Notes", "notes", "Open your notes in a second window");
  button("Full screen", "screen", "F5");
  button("Leave", "leave", "Escape");

  return function update({ at, isBusy, message }) {
    chooser.selectedIndex = at;
    status.textContent = isBusy ? "Python is working…" : message;
    stop.hidden = !isBusy;
  };
}
