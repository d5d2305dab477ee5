// Buttons that have JupyterLab save first, so that Python reads what is on the screen.
const PIECE = 2 ** 20; // A plain JupyterLab drops any message of more than 10 MB.
const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
const tabs = (which = "") => [...document.querySelectorAll(`.lm-TabBar-tab${which}`)];
const pathOf = (tab) => /\n.*?: (.*\.ipynb)$/m.exec(tab?.title)?.[1] ?? "";
const inFront = () => pathOf(tabs(".jp-mod-current")[0]);

async function until(isDone) {
  for (let tenths = 0; tenths < 100 && !isDone(); tenths++) await pause(0.1);
  return isDone();
}

// JupyterLab offers links that run a command in the HTML output of a cell that the user has run.
function command(el, name, args = {}) {
  const output = el.closest(".jp-OutputArea")?.querySelector(".jp-RenderedHTML") ?? el;
  const link = output.appendChild(make("span"));
  link.dataset.commandlinkerCommand = name;
  link.dataset.commandlinkerArgs = JSON.stringify(args);
  link.click();
  link.remove();
}

// Only JupyterLab's tabs show what is saved. Anywhere else we ask once, and trust the next click.
const asked = new WeakSet();

async function saveAll(el) {
  if (!tabs().some(pathOf)) {
    command(el, "docmanager:save"); // Notebook 7 follows this link, for its one notebook.
    await pause(1);
    if (asked.delete(el)) return true;
    asked.add(el);
    return false;
  }
  const isSaved = () => !tabs(".jp-mod-dirty").length;
  await pause(0.1); // A tab shows its dot a moment after the edit.
  if (!isSaved()) command(el, "docmanager:save-all");
  return until(isSaved);
}

// A tab that still shows the old edition would save it over the new one. Our own tab goes last.
async function reopen({ el, own }, names, message) {
  command(el, "apputils:notify", { message, type: "success", options: { autoClose: false } });
  if (!own) return;
  const stale = names.map((name) => own.replace(/[^/]*$/, name));
  const others = tabs().map(pathOf).filter((path) => path !== own && stale.includes(path));
  for (const path of [...others, own]) {
    command(el, "docmanager:open", { path });
    const isInFront = await until(() => inFront() === path);
    if (isInFront && stale.includes(path)) command(el, "docmanager:reload");
  }
}

export default () => {
  let clicked; // With two views of one widget, a click must still give one download.
  return {
    initialize({ model }) {
      model.on("msg:custom", ({ download, changed, message }, [content]) => {
        if (changed) return reopen(clicked, changed, message);
        const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
        make("a", { href, download }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60000);
      });
    },
    render({ model, el }) {
      const button = (label, act) => {
        const made = el.appendChild(make("button", { textContent: label, onclick: act }));
        made.className = "jupyter-button widget-button mod-primary";
        made.style.cssText = "width:auto;margin:2px";
        return made;
      };
      const main = button(model.get("label"), async ({ detail }) => {
        clicked = { el, own: inFront() };
        if (detail < 2) model.send({ saved: await saveAll(el) });
      });
      model.on("change:label", () => (main.textContent = model.get("label")));
      const chooser = make("input", { type: "file", accept: ".zip" });
      chooser.onchange = async () => {
        const [file] = chooser.files;
        await saveAll(el);
        for (let at = 0; at < Math.min(file.size, model.get("most")); at += PIECE) {
          model.send({ at }, undefined, [await file.slice(at, at + PIECE).arrayBuffer()]);
        }
        model.send({ name: file.name, size: file.size });
        chooser.value = "";
      };
      if (model.get("upload")) button(model.get("upload"), () => chooser.click());
      const status = el.appendChild(make("div", { role: "status", style: "line-height:1.5" }));
      const say = () => (status.innerText = model.get("lines").join("\n"));
      model.on("change:lines", say);
      say();
    },
  };
};
