// One slide on the screen. Its cells are second views of the notebook's own, so code and outputs
// are shared with the notebook, but what is covered or uncovered here is never saved.
import { add } from "./dom.js";
import { headingOf, sourceOf } from "./outline.js";

export class Slide {
  taken = 0; // How many of its steps the room has seen.
  inputBox = null; // Where Python is waiting for an answer.
  views = new Map();
  #results = new Map(); // From a cell to the code that its visible result belongs to.

  constructor(plan, stage, { panel, Widget, onRun, onInput }) {
    this.steps = plan.steps;
    this.node = add(stage, "section", { className: "chesslessons-slide" });
    if (!headingOf(plan.cells[0]) && plan.title) this.node.dataset.continues = plan.title;
    for (const cell of plan.cells) {
      const view = makeView(cell, panel.content);
      Widget.attach(view, this.node);
      this.views.set(cell, view);
      if (cell.type !== "code") continue;
      view.toggleClass("chesslessons-exercise", /^check\(/m.test(sourceOf(cell)));
      view.toggleClass("chesslessons-trace", sourceOf(cell).startsWith("%%trace"));
      view.outputArea.inputRequested.connect((_, question) => onInput(this, view, question));
      add(view.inputArea.node, "button", {
        className: "chesslessons-run",
        title: "Run this cell",
        ariaLabel: "Run this cell",
        onclick: () => onRun(cell),
      });
    }
  }

  get latest() {
    return this.steps[this.taken - 1];
  }

  // A cell whose result is on the screen, but whose code has been changed since.
  get edited() {
    return [...this.#results].find(([cell, code]) => code !== sourceOf(cell))?.[0];
  }

  viewAround(node) {
    return [...this.views.values()].find((view) => view.node.contains(node));
  }

  stepOf(cell) {
    return this.steps.findIndex((step) => step.runs && step.cell === cell);
  }

  showResult(cell) {
    if (this.stepOf(cell) < this.taken) this.#results.set(cell, sourceOf(cell));
    this.paint();
  }

  backTo(count) {
    for (; this.taken > count; this.taken -= 1) {
      if (this.latest.runs) this.#results.delete(this.latest.cell);
    }
  }

  paint() {
    const covered = this.steps.slice(this.taken).flatMap((step) => step.uncovers ?? []);
    for (const [cell, view] of this.views) {
      view.toggleClass("chesslessons-covered", covered.includes(cell));
      view.toggleClass("chesslessons-has-run", this.#results.has(cell));
    }
  }

  dispose() {
    for (const view of this.views.values()) view.dispose();
  }
}

function makeView(model, { contentFactory, rendermime, editorConfig }) {
  const options = { model, contentFactory, rendermime, placeholder: false };
  if (model.type !== "code") return contentFactory.createMarkdownCell(options);
  options.editorConfig = { ...editorConfig.code, lineNumbers: true, lineWrap: true };
  const view = contentFactory.createCodeCell(options);
  view.outputHidden = view.outputsScrolled = false;
  return view;
}
