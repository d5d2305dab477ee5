// Turns the still before this script into a stepper. It only paints: Python did the run.
(script, pieces, steps) => {
  const root = script?.previousElementSibling;
  if (!root) return;
  const controls = root.querySelector("[data-part=controls]");
  const stage = root.querySelector("[data-part=step]");
  const add = (tag, properties) =>
    controls.appendChild(Object.assign(document.createElement(tag), properties));
  const move = by => go(slider.valueAsNumber + by);
  const button = (textContent, by) => {
    const made = add("button", { textContent, onclick: () => move(by) });
    made.style.cssText = `font:inherit;padding:.2em 1em;border:0;border-radius:4px;cursor:pointer;
      color:white;background:#1769aa`;
    return made;
  };

  controls.replaceChildren();
  controls.style.cssText = "display:flex;gap:8px;align-items:center;padding:2px";
  const back = button("Back", -1);
  const next = button("Next", 1);
  const slider = add("input", { type: "range", min: 0, max: steps.length - 1, ariaLabel: "Step" });
  const counter = add("b");
  slider.style.cssText = "flex:1;min-width:4em;max-width:24em";
  slider.oninput = () => move(0);
  stage.ariaLive = "polite";
  root.tabIndex = -1;
  root.style.outline = "none";
  root.onkeydown = event => {
    // These press a button. Other keys, such as Shift+Enter, stay JupyterLab's.
    if (["Enter", " "].includes(event.key) && !event.shiftKey) event.stopPropagation();
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -steps.length, End: steps.length }[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    move(by);
  };

  function paint(step) {
    stage.innerHTML = step.map(number => pieces[number]).join("");
    return stage;
  }

  function go(wanted) {
    slider.value = Math.max(wanted, 0);
    const index = slider.valueAsNumber;
    paint(steps[index]);
    counter.textContent = `Step ${index + 1} of ${steps.length}`;
    back.style.opacity = index > 0 ? 1 : 0.45;
    next.style.opacity = index < steps.length - 1 ? 1 : 0.45;
  }

  // It is as tall as its tallest step, so that nothing moves under the mouse. An unseen copy of
  // that step holds it open. A height in pixels would be wrong for a moment after each change of
  // width, and a slide that tries several widths would believe it.
  function makeRoom() {
    if (!controls.offsetWidth) return;
    const heights = steps.map(step => paint(step).offsetHeight);
    const tallest = steps[heights.indexOf(Math.max(...heights))];
    if (!copied.has(tallest)) room.append(unseenCopy(tallest));
    copied.add(tallest);
    move(0);
  }

  function unseenCopy(step) {
    const copy = paint(step).cloneNode(true);
    copy.style.visibility = "hidden";
    copy.inert = true;
    for (const part of [copy, ...copy.querySelectorAll("*")]) {
      for (const name of Object.keys(part.dataset)) delete part.dataset[name];
    }
    return copy;
  }

  const copied = new Set();
  const room = document.createElement("div");
  room.style.cssText = "display:grid;grid-template-columns:minmax(0,1fr);align-items:start";
  stage.style.gridArea = "1 / 1";
  stage.replaceWith(room);
  room.append(stage);
  go(0);
  makeRoom();
  new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(controls);
};
