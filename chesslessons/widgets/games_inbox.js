// Sends a chosen file, or pasted text, to Python in parts. It does not look inside.

const PART = 1_000_000;

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function render({ model, el }) {
  const className = "jupyter-widgets jupyter-button widget-button";
  const chooser = make("input", { type: "file", hidden: true });
  const upload = make("button", { className, textContent: "Upload a PGN file" });
  const read = make("button", { className, textContent: "Read the moves" });
  const paste = make("textarea", {
    placeholder: "or paste moves here: 1. e4 e5 2. Nf3",
    ariaLabel: "Paste moves here",
    spellcheck: false,
  });
  const note = make("span", { role: "status" });
  el.append(upload, chooser, paste, read, note);

  async function send(name, blob) {
    note.textContent = "Waiting for Python…";
    upload.disabled = read.disabled = true;
    try {
      const { size } = blob;
      const content = size > model.get("limit") ? new ArrayBuffer(0) : await blob.arrayBuffer();
      for (let start = 0, last = false; !last; start += PART) {
        last = start + PART >= content.byteLength;
        const part = content.slice(start, start + PART);
        model.send({ name, size, start, last }, undefined, part.byteLength ? [part] : []);
      }
    } catch {
      note.textContent = "That could not be sent. Run this cell again, and try once more.";
    }
    upload.disabled = read.disabled = false;
  }

  upload.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (file) await send(file.name, file);
    // Otherwise the same file could not be chosen again after it has been corrected.
    chooser.value = "";
  });
  read.addEventListener("click", () => send("", new Blob([paste.value])));
  model.on("msg:custom", () => (note.textContent = ""));
}

export default { render };
