// Buttons that have JupyterLab save first, so that Python reads what is on the screen.
const PIECE = 2 ** 20; // A plain JupyterLab drops any message of more than 10 MB.
const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
const tabs = (which = "") => [...document.querySelectorAll(`.lm-TabBar-tab${which}`)];

// JupyterLab runs a command for a click on such an element. In an untrusted notebook it asks first.
async function command(el, name, args = {}) {
  const link = el.appendChild(make("span"));
  Object.assign(link.dataset, { commandlinkerCommand: name, commandlinkerArgs: JSON.stringify(args) });
  link.click();
  link.remove();
  await pause(0.3);
}

async function saveAll(el) {
  const unsaved = () => tabs(".jp-mod-dirty").length;
  await pause(0.1); // A tab shows its dot a moment after the edit.
  if (unsaved()) await command(el, "docmanager:save-all");
  for (let n = 0; n < 100 && unsaved() && !document.querySelector(".jp-Dialog"); n++) await pause(0.1);
  return !unsaved();
}

// A tab that still shows the old edition would save it over the new one. Our own tab goes last.
async function reopen(el, names, message) {
  await command(el, "apputils:notify", { message, type: "success", options: { autoClose: false } });
  const path = (tab) => /: (.*\.ipynb)$/m.exec(tab.title.slice(tab.title.indexOf("\n")))?.[1] ?? "";
  const own = tabs(".jp-mod-current").map(path)[0] ?? "";
  const stale = names.map((name) => own.replace(/[^/]*$/, name));
  for (const each of [...tabs().map(path).filter((other) => other !== own), own]) {
    if (stale.includes(each) || each === own) await command(el, "docmanager:open", { path: each });
    if (stale.includes(each)) await command(el, "docmanager:reload");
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
      };
      button(model.get("label"), async ({ detail }) => {
        clicked = el;
        if (detail < 2) model.send({ saved: await saveAll(el) });
      });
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
