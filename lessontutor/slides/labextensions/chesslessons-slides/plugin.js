// Adds the Present button to JupyterLab, and starts and ends a show.
import { addStyle } from "./dom.js";
import { listen } from "./keys.js";
import { NotesWindow } from "./notes.js";
import { outline } from "./outline.js";
import { Runner } from "./runner.js";
import { Show } from "./show.js";

const PRESENT = "chesslessons:present";
const METADATA_KEY = "chesslessons";

export async function makePlugin(borrow) {
  const { INotebookTracker } = await borrow("@jupyterlab/notebook");
  const { ICommandPalette } = await borrow("@jupyterlab/apputils");
  const { CommandToolbarButton } = await borrow("@jupyterlab/ui-components");
  const { Widget } = await borrow("@lumino/widgets");

  function activate(app, notebooks, palette) {
    const runners = new WeakMap();
    const notes = new NotesWindow();
    let show = null;

    function present(keepsGames) {
      const panel = notebooks.currentWidget;
      const slides = panel?.context.isReady ? outline([...panel.model.cells]) : [];
      if (show || !slides.length) return;
      if (!runners.has(panel)) runners.set(panel, new Runner(panel));
      const parts = { app, panel, slides, runner: runners.get(panel), notes, Widget };
      show = new Show({ ...parts, onLeave: () => (show = null) }, keepsGames);
    }

    // A clicker's start button sends F5. Until a notebook has been presented, F5 reloads the page.
    function resume() {
      if (!runners.has(app.shell.currentWidget)) return false;
      present(true);
      show?.fillScreen(true);
      return true;
    }

    const hear = (page) => listen(page, () => show, resume);
    hear(window);
    notes.onOpen = hear;

    app.commands.addCommand(PRESENT, {
      label: "Present",
      caption: "Show this notebook as slides, from the selected cell",
      execute: () => present(false),
    });
    palette?.addItem({ command: PRESENT, category: "Slides" });
    notebooks.widgetAdded.connect(async (_, panel) => {
      const button = new CommandToolbarButton({ commands: app.commands, id: PRESENT });
      panel.toolbar.insertAfter("cellType", "present", button);
      await panel.context.ready;
      const isLesson = Boolean(panel.model.getMetadata(METADATA_KEY));
      panel.toggleClass("chesslessons-lesson", isLesson);
    });
    addStyle(document, "show.css");
    addStyle(document, "lesson.css");
  }

  return {
    id: "chesslessons-slides:plugin",
    description: "Presents a notebook with a clicker.",
    autoStart: true,
    requires: [INotebookTracker],
    optional: [ICommandPalette],
    activate,
  };
}
