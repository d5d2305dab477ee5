// Turns the table of steps before this script into a stepper. It only paints: Python did the run.
(root => {
  if (!root || root.querySelector("input")) return;
  const part = name => root.querySelector(`[data-part=${name}]`);
  const steps = [...part("steps").querySelectorAll("[data-line]")];
  const lines = [...part("listing").children];
  const dialogue = [...part("screen").textContent];
  const controls = part("controls");
  const add = (tag, properties) =>
    controls.appendChild(Object.assign(document.createElement(tag), properties));
  const button = (textContent, by) =>
    add("button", {
      textContent,
      className: "jp-mod-styled jp-mod-accept",
      onclick: () => go(slider.valueAsNumber + by),
    });

  button("Back", -1);
  button("Next", 1);
  const slider = add("input", { type: "range", min: 0, max: steps.length - 1, ariaLabel: "Step" });
  const counter = add("span");
  slider.style.cssText = "flex:1;min-width:4em";
  slider.oninput = () => go(slider.valueAsNumber);
  controls.onkeydown = event => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider) go(slider.valueAsNumber + by);
  };

  function go(index) {
    slider.value = index;
    const step = steps[slider.valueAsNumber];
    counter.textContent = `Step ${slider.valueAsNumber + 1} of ${steps.length}`;
    part("now").replaceChildren(...[...step.children].map(child => child.cloneNode(true)));
    part("screen").textContent = dialogue.slice(0, step.dataset.shown).join("") || " ";
    for (const line of lines) {
      const current = line.dataset.line === step.dataset.line;
      line.style.background = current ? "rgba(230,159,0,0.35)" : "";
      line.firstChild.textContent = current ? "▶" : " ";
      if (current) line.parentNode.scrollTop = line.offsetTop - line.parentNode.clientHeight / 2;
    }
  }

  part("steps").style.display = "none";
  go(0);
})(document.currentScript?.previousElementSibling);
