// Keeps a slide as large as the screen allows, in one column or in two.

const SCREEN = { width: 1024, height: 690 }; // A size of 1 is for a stage of this many pixels.
const SIZES = [1.3, 1.2, 1.1, 1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];
const LEGIBLE = 0.9;
const SCROLLING = { size: LEGIBLE, columns: 1 };

// Best first.
const LAYOUTS = SIZES.flatMap((size) =>
  [1, 2].flatMap((columns) => [false, true].map((cramped) => ({ size, columns, cramped }))),
).sort((a, b) => worth(b) - worth(a));

// One column is worth somewhat smaller letters, and so are unbroken code and unshrunk pictures.
function worth({ size, columns, cramped }) {
  return size < LEGIBLE ? size : size + 0.21 * (columns === 1) + 0.22 * !cramped;
}

function isCramped(slide) {
  const all = (selector) => [...slide.querySelectorAll(selector)];
  const letters = (line) => parseFloat(getComputedStyle(line).fontSize);
  const rows = (code) => new Set([...code.getClientRects()].map(({ top }) => top)).size;
  return (
    all(".cm-line").some((line) => line.offsetHeight > 2 * letters(line)) ||
    all("pre > code").some((code) => rows(code) > code.textContent.trim().split("\n").length) ||
    all("img[width]").some((image) => image.offsetWidth < 0.8 * image.getAttribute("width"))
  );
}

export class Fitter {
  #stage;
  #slide;
  #layout = 0;
  #growths = 0;
  #observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));

  constructor(stage) {
    this.#stage = stage;
    stage.addEventListener("pointerdown", () => this.hold(), true);
  }

  follow(slide) {
    this.#observer.disconnect();
    this.#slide = slide;
    for (const node of [this.#stage, ...slide.children]) this.#observer.observe(node);
    // An output takes a moment to settle, but one whose height follows its width never might.
    this.#growths = 5;
    this.#fit();
  }

  // Under the mouse, and while an output is away, the slide changes only if it must.
  hold() {
    this.#growths = 0;
  }

  stop() {
    this.#observer.disconnect();
  }

  #fit() {
    const { scrollTop } = this.#slide;
    const before = this.#layout;
    const first = this.#growths > 0 ? 0 : before;
    const found = LAYOUTS.findIndex((layout, at) => at >= first && this.#fits(layout));
    this.#layout = found < 0 ? LAYOUTS.length : found;
    if (this.#layout < before) this.#growths -= 1;
    if (found < 0) this.#fits(SCROLLING);
    this.#slide.scrollTop = scrollTop;
  }

  #fits({ size, columns, cramped }) {
    const [slide, { clientWidth: width, clientHeight: height }] = [this.#slide, this.#stage];
    const scale = size * Math.min(width / SCREEN.width, height / SCREEN.height);
    slide.dataset.columns = columns;
    slide.style.cssText = `--size: ${size}; transform: scale(${scale});
      width: ${width / scale}px; height: ${height / scale}px`;
    if (!cramped && isCramped(slide)) return false;
    const parts = [slide, ...slide.querySelectorAll(".jp-OutputArea-output")];
    const isTooWide = parts.some((part) => part.scrollWidth > part.clientWidth + 2);
    return !isTooWide && slide.scrollHeight <= slide.clientHeight + 1;
  }
}
