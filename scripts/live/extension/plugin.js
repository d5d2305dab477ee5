// What JupyterLite lacks for a beginner. Python's half is lessontutor/notebook/browser.py.
import { keepSaved } from "./saving.js";
import { releaseSkipped } from "./skipped.js";
import { Stops } from "./stops.js";

const STARTING = "Python is starting. You can read on, and a cell that you run will wait for it.";
const NO_FILES = `This window does not let Python keep files, so your passes would be lost.
  Open the course in an ordinary window, not a private one, at an address that begins with https.`;
const KEPT = "This lesson was also changed in another tab. That version is kept as ";
const RELOADED = "chesslessons-reloaded";

export async function makePlugin(borrow) {
  const { INotebookTracker } = await borrow("@jupyterlab/notebook");
  const { IServiceWorkerManager } = await borrow("@jupyterlite/apputils");
  const { Widget } = await borrow("@lumino/widgets");

  function say(panel, words) {
    const line = new Widget();
    Object.assign(line.node, { textContent: words, role: "status" });
    line.addClass("chesslessons-notice");
    line.node.style.cssText = `min-height:44px;padding:4px 12px;display:flex;align-items:center;
      background:var(--jp-warn-color3);color:#1d2329`;
    panel.contentHeader.addWidget(line);
    return line;
  }

  function showStarts(panel) {
    const context = panel.sessionContext;
    let line;

    async function start() {
      line ??= say(panel, STARTING);
      await context.ready;
      await context.session?.kernel?.requestKernelInfo().catch(() => null);
      line?.dispose();
      line = null;
    }

    context.connectionStatusChanged.connect((_, now) => now === "connected" && start());
    start();
  }

  // Python reaches its files through the service worker, which a forced reload goes round.
  async function isServed() {
    if (!navigator.serviceWorker) return false;
    const pause = new Promise((done) => setTimeout(done, 5000));
    const claimed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
    if (!navigator.serviceWorker.controller) await Promise.race([claimed, pause]);
    if (navigator.serviceWorker.controller) return sessionStorage.removeItem(RELOADED) ?? true;
    if (!sessionStorage.getItem(RELOADED)) {
      sessionStorage.setItem(RELOADED, "once");
      location.reload();
    }
    return false;
  }

  // A notebook's file has an output's text as a list of lines, which Jupyter's server would join.
  function joinLines(contents) {
    const get = contents.get.bind(contents);
    contents.get = async (...request) => {
      const file = await get(...request);
      for (const { data } of file.content?.cells?.flatMap((cell) => cell.outputs ?? []) ?? []) {
        for (const [type, value] of Object.entries(data ?? {})) {
          if (Array.isArray(value) && !type.endsWith("json")) data[type] = value.join("");
        }
      }
      return file;
    };
  }

  // By such a file, which Jupyter's server makes too, a backup knows not to replace an open lesson.
  async function noteAsOpened(contents, path) {
    const folder = path.replace(/[^/]*$/, ".ipynb_checkpoints");
    const name = path.replace(/.*\//, "").replace(/\.ipynb$/, "-checkpoint.ipynb");
    await contents.save(folder, { type: "directory" });
    await contents.save(`${folder}/${name}`, { type: "file", format: "text", content: "{}" });
  }

  function activate(app, notebooks, worker) {
    joinLines(app.serviceManager.contents);
    const stops = new Stops(worker, app.serviceManager.serverSettings.baseUrl);
    const served = isServed();
    notebooks.widgetAdded.connect(async (_, panel) => {
      panel.sessionContext.kernelChanged.connect((_, { newValue }) => {
        if (!newValue) return;
        stops.watch(newValue, () => panel.context.path);
        releaseSkipped(newValue);
      });
      showStarts(panel);
      await panel.context.ready;
      keepSaved(panel.context, app.serviceManager.contents, (name) => say(panel, KEPT + name));
      await noteAsOpened(app.serviceManager.contents, panel.context.path);
      if (!(await served)) say(panel, NO_FILES);
    });
  }

  return {
    id: "chesslessons-live:plugin",
    description: "Stops an endless loop, saves at once, and shows that Python is starting.",
    autoStart: true,
    requires: [INotebookTracker, IServiceWorkerManager],
    activate,
  };
}
