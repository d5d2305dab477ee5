// Runs a slide's cell, after all the cells above it that this Python has not run.
import { sourceOf } from "./outline.js";

export class Runner {
  #panel;
  #queue = Promise.resolve();
  #python = null;
  #showing = null; // Python keeps a board's game for as long as this stays the same.
  #ran = new Map(); // From a cell to the code that it had when it was run.
  #displayed = new Set(); // The cells whose outputs come from that run.

  constructor(panel) {
    this.#panel = panel;
    // Python in a browser has the same id on its replies after a restart.
    panel.sessionContext.statusChanged.connect((_, now) => now === "restarting" && this.#ran.clear());
  }

  get finished() {
    return this.#queue;
  }

  // A show that goes on from where it was left need not run the earlier slides again.
  beginAt(slide, keepsGames) {
    if (!keepsGames) this.#showing = String(Date.now());
    const cells = [...this.#panel.model.cells];
    const later = cells.slice(cells.indexOf(slide.cells.at(-1)) + 1);
    if (later.some((cell) => this.#ran.has(cell))) this.#ran.clear();
    this.#displayed.clear();
  }

  // Catching up can begin while the lecturer is still talking.
  prepare(cell) {
    return this.#inTurn(() => this.#catchUp(cell));
  }

  // Unless asked to run it `again`, this leaves a good output alone: it may be a game in progress.
  run(view, { again, onStart }) {
    return this.#inTurn(async () => {
      const cell = view.model;
      await this.#catchUp(cell);
      if (again) this.#displayed.clear();
      if (this.#displayed.has(cell) && this.#hasRun(cell)) return onStart();
      this.#ran.set(cell, sourceOf(cell));
      this.#displayed.delete(cell);
      const running = view.constructor.execute(view, this.#panel.sessionContext, this.#about(cell));
      onStart();
      if ((await running)?.content.status === "ok") this.#displayed.add(cell);
    });
  }

  interrupt() {
    return this.#panel.sessionContext.session?.kernel?.interrupt();
  }

  #about(cell) {
    return { cellId: cell.id, showing: this.#showing };
  }

  #hasRun(cell) {
    return this.#ran.get(cell) === sourceOf(cell);
  }

  #inTurn(job) {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => null);
    return result;
  }

  // These cells leave the notebook as it is. One that fails or asks for input stops no other.
  async #catchUp(upTo) {
    const kernel = await this.#kernel();
    for (const cell of [...this.#panel.model.cells]) {
      if (cell === upTo) return;
      if (cell.type !== "code" || this.#hasRun(cell)) continue;
      const request = { code: sourceOf(cell), allow_stdin: false, stop_on_error: false };
      this.#ran.set(cell, request.code);
      this.#displayed.delete(cell);
      await kernel.requestExecute(request, true, this.#about(cell)).done;
    }
  }

  // Binder shuts an idle kernel down. A restart, from any tab, shows in the id on Python's replies.
  async #kernel() {
    const context = this.#panel.sessionContext;
    await context.ready;
    if (!context.session?.kernel || context.session.kernel.status === "dead") {
      await context.changeKernel({ name: this.#panel.model.defaultKernelName || undefined });
    }
    const { kernel } = context.session;
    const { header } = await kernel.requestIsComplete({ code: "" });
    if (header.session !== this.#python) this.#ran.clear();
    this.#python = header.session;
    return kernel;
  }
}
