// Keeps a slide as large as the screen allows, in one column or in two.
import { awaitsVerdict, giveTheRest, isInVerdict, reserveRoom } from "./verdicts.js";

const SCREEN = { width: 1024, height: 690 }; // A size of 1 is for a stage of this many pixels.
const SIZES = [1.3, 1.2, 1.1, 1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];
const LEGIBLE = 0.9;
const EXERCISE = 1; // The largest size that leaves room for an answer and its verdict.
const SCROLLING = { size: LEGIBLE, columns: 1 };

// Best first.
const LAYOUTS = SIZES.flatMap((size) =>
  [1, 2].flatMap((columns) => [false, true].map((cramped) => ({ size, columns, cramped }))),
).sort((a, b) => worth(b) - worth(a));

// One column is worth somewhat smaller letters, and so are unbroken code and unshrunk pictures.
function worth({ size, columns, cramped }) {
  return size < LEGIBLE ? size : size + 0.21 * (columns === 1) + 0.22 * !cramped;
}

function partsOf(slide, selector) {
  return [...slide.querySelectorAll(selector)].filter((part) => !isInVerdict(part));
}

function breaksCode(slide) {
  const letters = (line) => parseFloat(getComputedStyle(line).fontSize);
  const rows = (code) => new Set([...code.getClientRects()].map(({ top }) => top)).size;
  const lines = (code) => code.textContent.trim().split("\n").length;
  return (
    partsOf(slide, ".cm-line").some((line) => line.offsetHeight > 2 * letters(line)) ||
    partsOf(slide, "pre > code").some((code) => rows(code) > lines(code))
  );
}

function shrinksPicture(slide) {
  const isShrunk = (image) => image.offsetWidth < 0.8 * image.getAttribute("width");
  return partsOf(slide, "img[width]").some(isShrunk);
}

export class Fitter {
  #stage;
  #slide;
  #screen;
  #layout = null;
  #best = 0; // A layout that the slide has outgrown is never tried again.
  #isInUse = false;
  #observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));

  constructor(stage) {
    this.#stage = stage;
    for (const type of ["pointerdown", "keydown"]) {
      stage.addEventListener(type, () => this.hold(), true);
    }
  }

  follow(slide) {
    if (slide !== this.#slide) {
      this.#observer.disconnect();
      this.#slide = slide;
      for (const node of [this.#stage, ...slide.children]) this.#observer.observe(node);
      this.#beginAnew();
    }
    this.#fit();
  }

  // A new slide takes a moment to settle. Once it is in use, it changes only if it must.
  hold() {
    this.#isInUse = true;
  }

  stop() {
    this.#observer.disconnect();
  }

  #beginAnew() {
    this.#layout = null;
    this.#best = 0;
    this.#isInUse = false;
  }

  #fit() {
    const screen = `${this.#stage.clientWidth} by ${this.#stage.clientHeight}`;
    if (screen !== this.#screen) this.#beginAnew();
    this.#screen = screen;
    const { scrollTop } = this.#slide;
    const before = this.#layout;
    const first = this.#isInUse ? before : this.#best;
    const found = LAYOUTS.findIndex((layout, at) => at >= first && this.#fits(layout));
    this.#layout = found < 0 ? LAYOUTS.length : found;
    if (before !== null && this.#layout > before) this.#best = before + 1;
    if (found < 0) this.#fits(SCROLLING);
    else giveTheRest(this.#slide);
    this.#slide.scrollTop = scrollTop;
  }

  #fits({ size, columns, cramped }) {
    const [slide, { clientWidth: width, clientHeight: height }] = [this.#slide, this.#stage];
    const scale = size * Math.min(width / SCREEN.width, height / SCREEN.height);
    slide.dataset.columns = columns;
    slide.style.cssText = `--size: ${size}; transform: scale(${scale});
      width: ${width / scale}px; height: ${height / scale}px`;
    reserveRoom(slide, this.#isInUse);
    if (size > EXERCISE && awaitsVerdict(slide)) return false;
    if (!cramped && shrinksPicture(slide)) return false;
    // A long line that is typed later is no reason to move the slide.
    if (!cramped && !this.#isInUse && breaksCode(slide)) return false;
    const parts = [slide, ...partsOf(slide, ".jp-OutputArea-output")];
    const isTooWide = parts.some((part) => part.scrollWidth > part.clientWidth + 2);
    return !isTooWide && slide.scrollHeight <= slide.clientHeight + 1;
  }
}
