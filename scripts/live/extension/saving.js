// Keeps a notebook in the browser's files, which all tabs of that browser share.
const QUIET_MILLISECONDS = 1000;

export function keepSaved(context, contents, sayKept) {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  let timer;

  // A save that began during another would take that one for the work of another tab.
  const inTurn = (act) => (last = last.then(act, act));

  async function isChangedElsewhere() {
    const file = await contents.get(context.path, { content: false }).catch(() => null);
    return file?.last_modified > context.contentsModel.last_modified;
  }

  async function saveLosingNothing() {
    if (await isChangedElsewhere()) {
      const copy = await contents.copy(context.path, context.path.replace(/[^/]*$/, ""));
      sayKept(copy.name);
    }
    context.lastModifiedCheckMargin = Infinity; // JupyterLab would offer to overwrite it.
    await save();
  }

  async function catchUp() {
    if (!context.isDisposed && (await isChangedElsewhere()) && !context.model.dirty) {
      await context.revert();
    }
  }

  context.save = () => inTurn(saveLosingNothing);
  window.addEventListener("focus", () => inTurn(catchUp));

  // A tab can be closed at any moment, and then no server is left to save its work.
  context.model.contentChanged.connect(() => {
    const saveIfChanged = () => !context.isDisposed && context.model.dirty && context.save();
    clearTimeout(timer);
    timer = setTimeout(saveIfChanged, QUIET_MILLISECONDS);
  });
}
