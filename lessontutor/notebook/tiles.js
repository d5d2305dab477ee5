// Shows the lines of the cell above as tiles. They keep no order of their own: each move is an
// edit of the cell's present text, and each edit of the cell paints them again.
(root => {
  if (!root || root.querySelector("ol")) return;
  const HOW = "Drag the lines into order, or click one and press the Up and Down keys. " +
    "Then press Shift + Enter to check.";
  const make = (parent, tag, style, fields) =>
    parent.appendChild(Object.assign(document.createElement(tag), { style, ...fields }));
  const byKeys = root.firstElementChild;
  const how = make(root, "p", "margin:6px 0", { textContent: HOW, hidden: true });
  const list = make(root, "ol", "margin:0;padding:0;max-width:46em;user-select:none");
  const tiles = list.children;
  const content = () => root.closest(".jp-Cell")?.querySelector(".jp-InputArea .cm-content");
  let held = null;

  // This is how CodeMirror's own findFromDOM finds an editor, before and since version 6.39.
  const editor = () => content()?.cmTile?.root?.view ?? content()?.cmView?.rootView?.view;

  function lines() {
    const state = editor()?.state;
    if (!state || state.readOnly) return [];
    const all = Array.from({ length: state.doc.lines }, (_, at) => state.doc.line(at + 1));
    return all.filter(({ text }) => !/^\s*($|%%order|check\()/.test(text));
  }

  function move(from, to) {
    const places = lines();
    if (!places[from] || !places[to]) return;
    const texts = places.map(line => line.text);
    texts.splice(to, 0, ...texts.splice(from, 1));
    const changes = places.map((line, at) => ({ from: line.from, to: line.to, insert: texts[at] }));
    editor().dispatch({ changes });
    paint();
    tiles[to].focus({ preventScroll: held !== null });
  }

  function addTile() {
    const at = tiles.length;
    const tile = make(list, "li", `display:flex;align-items:center;gap:6px;margin:4px 0;
      padding:2px 6px;border:1px solid rgba(128,128,128,0.6);border-radius:4px;cursor:grab;
      background:rgba(128,128,128,0.12);touch-action:none`, { tabIndex: 0 });
    make(tile, "span", "opacity:0.7;min-width:1.4em;text-align:right");
    make(tile, "span", `flex:1;white-space:pre-wrap;margin-left:8px;
      font:var(--jp-code-font-size,13px)/1.6 var(--jp-code-font-family,monospace)`);
    for (const [textContent, way, by] of [["↑", "up", -1], ["↓", "down", 1]]) {
      const style = "width:2.2em;padding:2px;color:inherit;background:none;cursor:pointer;" +
        "border:1px solid rgba(128,128,128,0.6);border-radius:4px";
      const fields = { textContent, ariaLabel: `Move ${way}`, tabIndex: -1 };
      make(tile, "button", style, { ...fields, onclick: () => move(at, at + by) });
    }
    tile.onfocus = () => (tile.style.outline = "2px solid rgb(60,140,200)");
    tile.onblur = () => (tile.style.outline = "");
    tile.onkeydown = event => {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      event.stopPropagation(); // JupyterLab would go to another cell.
      move(at, at + by);
    };
    tile.onpointerdown = event => {
      if (event.button || event.target.tagName === "BUTTON") return;
      held = at;
      list.setPointerCapture(event.pointerId);
    };
  }

  function paint() {
    const now = lines();
    while (tiles.length > now.length) list.lastChild.remove();
    while (tiles.length < now.length) addTile();
    now.forEach(({ number, text }, at) => {
      tiles[at].children[0].textContent = number;
      tiles[at].children[1].textContent = text;
    });
    [byKeys.hidden, how.hidden] = [now.length > 0, now.length === 0];
  }

  list.onpointermove = ({ clientY }) => {
    if (held === null) return;
    const under = [...tiles].findLastIndex(tile => tile.getBoundingClientRect().top <= clientY);
    const to = Math.max(under, 0);
    if (to !== held) move(held, to);
    held = to;
  };
  list.onlostpointercapture = () => (held = null);

  // JupyterLab may make a cell's editor only when the cell comes into view.
  const edits = new MutationObserver(paint);
  new IntersectionObserver(() => {
    if (content()) edits.observe(content(), { subtree: true, childList: true, characterData: true });
    paint();
  }).observe(root);
})(document.currentScript?.previousElementSibling);
