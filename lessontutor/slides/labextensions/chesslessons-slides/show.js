// A show, from Present to Leave: where it stands, and what each press does.
import { addControls } from "./controls.js";
import { add } from "./dom.js";
import { Fitter } from "./fit.js";
import { Slide } from "./slide.js";

const NO_PYTHON = "Python stopped before this cell was done. Press again to run it.";
const NO_WINDOW = "The browser blocked the notes. Allow pop-ups for this page, and click again.";

export class Show {
  #parts;
  #root = add(document.body, "div", { className: "chesslessons-show", tabIndex: -1 });
  #stage = add(this.#root, "div", { className: "chesslessons-stage" });
  #fitter = new Fitter(this.#stage);
  #updateControls;
  #visited = new Map();
  #at = 0;
  #running = new Map(); // From a slide to the last run that it waits for.
  #message = "";
  #fillsScreen = false;

  constructor(parts, keepsGames) {
    const { app, panel, slides, runner } = (this.#parts = parts);
    this.#updateControls = addControls(this.#root, slides, this);
    this.#root.onclick = ({ target }) => {
      if (target === this.#root) this.act("wake");
      // JupyterLab opens a linked file in a tab of its own, which the show would cover.
      if (target.closest("a[href*='/files/']:not([download])")) this.#leave();
    };
    app.shell.node.inert = true;
    app.shell.currentChanged?.connect(this.#leaveForAnotherTab, this);
    document.addEventListener("fullscreenchange", this.#leaveFullScreen);
    const above = [...panel.model.cells].slice(0, panel.content.activeCellIndex + 1);
    const at = Math.max(slides.findLastIndex(({ cells }) => above.includes(cells[0])), 0);
    runner.beginAt(slides[at], keepsGames);
    this.goTo(at);
  }

  get #slide() {
    return this.#visited.get(this.#at);
  }

  act(action, target) {
    const wasBlank = this.#root.classList.contains("chesslessons-blank");
    this.#root.classList.toggle("chesslessons-blank", action === "blank" && !wasBlank);
    if (wasBlank && action !== "leave") return this.#root.focus();
    const view = this.#slide.viewAround(target);
    if (action === "undo" || action === "redo") return view.editor[action]();
    this.#message = "";
    this.#root.focus();
    const actions = {
      forward: () => this.#forward(),
      back: () => this.#back(),
      first: () => this.goTo(0),
      last: () => this.goTo(this.#parts.slides.length - 1),
      run: () => this.#runAgain(view.model),
      stop: () => this.#parts.runner.interrupt(),
      notes: () => this.#openNotes(),
      screen: () => this.fillScreen(!document.fullscreenElement),
      leave: () => this.#leave(),
    };
    actions[action]?.();
  }

  goTo(at) {
    const { slides, runner, panel, Widget } = this.#parts;
    if (!slides[at]) return;
    this.#dropQuestion();
    this.#at = at;
    if (!this.#slide) {
      const onRun = (cell) => this.#runAgain(cell);
      const onInput = (...question) => this.#ask(...question);
      this.#visited.set(at, new Slide(slides[at], this.#stage, { panel, Widget, onRun, onInput }));
    }
    for (const slide of this.#visited.values()) slide.node.hidden = slide !== this.#slide;
    const code = slides[at].cells.find((cell) => cell.type === "code");
    if (code) runner.prepare(code).catch(() => null); // The press that needs it will tell.
    this.#root.focus();
    this.#paint();
  }

  fillScreen(wanted) {
    this.#fillsScreen = wanted;
    if (wanted) document.documentElement.requestFullscreen().catch(() => null);
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  #forward() {
    const slide = this.#slide;
    if (slide.inputBox?.value) {
      return slide.inputBox.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    }
    if (slide.inputBox) this.#dropQuestion();
    else if (this.#running.has(slide)) return;
    if (slide.edited) return this.#runAgain(slide.edited);
    if (slide.taken === slide.steps.length) {
      if (this.#at + 1 < this.#parts.slides.length) return this.goTo(this.#at + 1);
      this.#message = "That was the last slide.";
    } else if (slide.steps[slide.taken++].runs) {
      return this.#run(slide.latest.cell, false);
    }
    this.#paint();
  }

  #back() {
    if (!this.#slide.taken) return this.goTo(this.#at - 1);
    this.#dropQuestion();
    this.#slide.backTo(this.#slide.taken - 1);
    this.#paint();
  }

  // Running a cell out of turn takes the steps before it, and takes back those after it.
  #runAgain(cell) {
    const slide = this.#slide;
    this.#root.focus();
    if (this.#running.has(slide)) return;
    slide.backTo(slide.stepOf(cell) + 1);
    while (slide.taken <= slide.stepOf(cell)) {
      const step = slide.steps[slide.taken++];
      if (step.runs && step.cell !== cell) this.#run(step.cell, false);
    }
    this.#run(cell, true);
  }

  async #run(cell, again) {
    const [slide, { runner }] = [this.#slide, this.#parts];
    const onStart = () => slide.showResult(cell);
    const result = runner.run(slide.views.get(cell), { again, onStart });
    this.#running.set(slide, result);
    this.#paint();
    await result.catch((error) => {
      console.error(error);
      this.#message = NO_PYTHON;
      slide.backTo(slide.stepOf(cell));
    });
    slide.inputBox = null;
    if (this.#running.get(slide) === result) this.#running.delete(slide);
    this.#paint();
  }

  // A question that nobody can see would keep Python waiting for ever.
  async #ask(slide, view, question) {
    const isSeen = slide === this.#slide && view.hasClass("chesslessons-has-run");
    if (!isSeen || this.#root.hidden) return this.#parts.runner.interrupt();
    const box = (slide.inputBox = question.node.querySelector("input"));
    this.#paint();
    await question.value;
    if (slide.inputBox === box) slide.inputBox = null;
    this.#paint();
  }

  #dropQuestion() {
    if (!this.#slide?.inputBox) return;
    this.#slide.inputBox = null;
    this.#parts.runner.interrupt();
  }

  #openNotes() {
    this.fillScreen(false);
    if (!this.#parts.notes.open()) this.#message = NO_WINDOW;
    this.#paint();
  }

  #paint() {
    if (this.#root.hidden) return;
    const [slide, at, { slides, notes, panel }] = [this.#slide, this.#at, this.#parts];
    const isBusy = this.#running.has(slide) && !slide.inputBox;
    slide.paint();
    this.#fitter.follow(slide.node);
    if (isBusy) this.#fitter.hold();
    slide.views.get(slide.latest?.cell)?.node.scrollIntoView({ block: "nearest" });
    this.#root.ariaBusy = isBusy;
    this.#updateControls({ at, isBusy, message: this.#message });
    notes.follow(slides, at, slide.steps[slide.taken], panel.content.rendermime);
  }

  // In full screen, the browser keeps Escape for itself.
  #leaveFullScreen = () => {
    if (!document.fullscreenElement && this.#fillsScreen && document.hasFocus()) this.#leave();
  };

  #leaveForAnotherTab() {
    const { app, panel } = this.#parts;
    if (app.shell.currentWidget !== panel) this.#close();
  }

  #leave() {
    const { panel, slides } = this.#parts;
    const cell = this.#slide.latest?.cell ?? slides[this.#at].cells[0];
    const index = [...panel.model.cells].indexOf(cell);
    this.#close();
    panel.content.deselectAll();
    panel.content.activeCellIndex = index;
    panel.content.mode = "command";
    panel.activate();
    panel.content.scrollToItem(index, "center").catch(() => null);
  }

  #close() {
    const { app, runner, notes, onLeave } = this.#parts;
    this.#dropQuestion();
    this.fillScreen(false);
    this.#fitter.stop();
    document.removeEventListener("fullscreenchange", this.#leaveFullScreen);
    app.shell.currentChanged?.disconnect(this.#leaveForAnotherTab, this);
    app.shell.node.inert = false;
    notes.rest();
    onLeave();
    // A cell that is still running delivers its output through its view.
    this.#root.hidden = true;
    runner.finished.then(() => {
      for (const slide of this.#visited.values()) slide.dispose();
      this.#root.remove();
    });
  }
}
