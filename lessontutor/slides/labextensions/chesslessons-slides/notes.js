// The lecturer's window. It stays open from one show to the next, where it was put.
import { add, addStyle } from "./dom.js";
import { sourceOf, typeOf } from "./outline.js";

export class NotesWindow {
  onOpen;
  #page = null;
  #shown = null;

  constructor() {
    window.addEventListener("pagehide", () => this.#page?.close());
  }

  open() {
    if (!this.#page || this.#page.closed) {
      this.#page = window.open("", "_blank", "popup,width=760,height=720");
      if (!this.#page) return false;
      const { document } = this.#page;
      document.title = "Lecturer's notes";
      addStyle(document, "notes.css");
      add(document.body, "header");
      add(document.body, "main");
      this.#shown = null;
      this.onOpen(this.#page);
    }
    this.#page.focus();
    return true;
  }

  follow(slides, at, step, rendermime) {
    const headline = `Slide ${at + 1} of ${slides.length}. ${nextPress(step, slides[at + 1])}`;
    const main = this.#clear(headline, slides[at]);
    if (!main) return;
    if (!main.children.length) slides[at].script.forEach((cell) => write(main, cell, rendermime));
    slides[at].script.forEach((cell, index) => {
      main.children[index].classList.toggle("next", cell === step?.cell);
    });
  }

  rest() {
    this.#clear("The show has stopped. Click Present in the notebook, or press F5.", null);
  }

  #clear(headline, slide) {
    if (!this.#page || this.#page.closed) return null;
    const [header, main] = this.#page.document.body.children;
    header.textContent = headline;
    if (slide !== this.#shown) main.replaceChildren();
    this.#shown = slide;
    return main;
  }
}

function nextPress(step, slide) {
  if (step) return `The next press ${step.runs ? "runs" : "uncovers"} the marked cell.`;
  return slide ? `Next slide: ${slide.title || "no title"}` : "This is the end.";
}

async function write(main, cell, rendermime) {
  const part = add(main, "div", { className: typeOf(cell) === "notes" ? "note" : "on-slide" });
  if (cell.type === "code") return add(part, "pre", { textContent: sourceOf(cell) });
  const renderer = rendermime.createRenderer("text/markdown");
  await renderer.renderModel(rendermime.createModel({ data: { "text/markdown": sourceOf(cell) } }));
  part.append(renderer.node.cloneNode(true));
  renderer.dispose();
  for (const link of part.querySelectorAll("a")) link.removeAttribute("href");
}
