// Paints the scene that Python sends, and reports squares and keys. It knows no rules.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TAKES_TEXT = "select, textarea, [type=text], [contenteditable]";
const LARGEST_NUMBERED_SIDE = 12;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Browsers set tiny fonts badly, so text is written large and scaled down.
function writing(words, [x, y], size, fill, anchor = "middle") {
  const transform = `translate(${x} ${y}) scale(${size / 16})`;
  return shape("text", { transform, fill, "text-anchor": anchor, y: 5.7 }, words);
}

function marker(kind, [x, y], radius, fill, stroke) {
  const style = { fill, stroke, "stroke-width": 0.025 };
  if (kind === "circle") return shape("circle", { cx: x, cy: y, r: radius, ...style });
  const [r, turn] = [radius * 0.91, kind === "diamond" ? 45 : 0];
  const box = { x: x - r, y: y - r, width: 2 * r, height: 2 * r };
  return shape("rect", { ...box, transform: `rotate(${turn} ${x} ${y})`, ...style });
}

function line(d, stroke, width) {
  return shape("path", { d, stroke, fill: "none", "stroke-width": width });
}

function fade(node, faded) {
  if (faded) node.style.fillOpacity = node.style.strokeOpacity = 0.25;
  return node;
}

function arrow(points, colour) {
  const [[x0, y0], [x, y]] = points.slice(-2);
  const length = Math.hypot(x - x0, y - y0);
  const [dx, dy] = [(x - x0) / length, (y - y0) / length];
  const [bx, by] = [x - 0.5 * dx, y - 0.5 * dy];
  const head = `M${x - 0.14 * dx} ${y - 0.14 * dy}L${bx + 0.18 * dy} ${by - 0.18 * dx}`;
  return [
    line(`M${points.slice(0, -1).join("L")}L${bx} ${by}`, colour, 0.1),
    shape("path", { d: `${head}L${bx - 0.18 * dy} ${by + 0.18 * dx}z`, fill: colour }),
  ];
}

// Yields [key, paint] for each thing on the board, from the bottom up. The key says all that
// the thing's look depends on, so whatever has not changed is left alone.
function* marks(scene, look, centre, numbered) {
  const { ink, paper, blue, red, highlight } = look.colours;
  const plain = { marker: "circle", fill: paper, ink };
  const style = (square) => (scene.systems ? look.systems[look.systemOf[square]] : plain);
  const badge = (square, radius) =>
    marker(style(square).marker, centre(square), radius, style(square).fill, ink);
  const at = (square, ...parts) => {
    const [x, y] = centre(square);
    return [shape("g", { transform: `translate(${x - 0.5} ${y - 0.5})` }, ...parts)];
  };

  for (const square of scene.highlight) {
    yield [`lit ${square}`, () => [marker("square", centre(square), 0.53, highlight, ink)]];
  }
  for (const square of scene.path.slice(0, scene.veiled)) {
    const veil = { width: 1, height: 1, fill: ink, "fill-opacity": 0.42 };
    yield [`veil ${square}`, () => at(square, shape("rect", veil))];
  }
  for (const square of scene.systems ? look.names.flat() : []) {
    if (!scene.pieces[square] && !scene.path.includes(square)) {
      yield [`system ${square}`, () => [badge(square, 0.18)]];
    }
  }
  for (const [step, to] of scene.path.slice(1).entries()) {
    if (step < scene.veiled) continue;
    const from = scene.path[step];
    const colour = !scene.systems ? blue : style(from) === style(to) ? style(to).fill : ink;
    const faded = step < scene.faded;
    const draw = () => line(`M${centre(from)}L${centre(to)}`, colour, numbered ? 0.065 : 0.18);
    yield [`jump ${step} ${from} ${to} ${faded}`, () => [fade(draw(), faded)]];
  }
  for (const [step, square] of numbered ? scene.path.entries() : []) {
    if (scene.pieces[square] || step < scene.veiled) continue;
    const faded = scene.systems && step < scene.faded;
    const draw = () => [
      fade(badge(square, 0.31), faded),
      writing(step + 1, centre(square), step < 99 ? 0.36 : 0.27, faded ? ink : style(square).ink),
    ];
    yield [`number ${step} ${square} ${faded}`, draw];
  }
  for (const squares of scene.arrows) {
    yield [`arrow ${squares}`, () => arrow(squares.map(centre), blue)];
  }
  for (const [square, letter] of Object.entries(scene.pieces)) {
    const layers = () => look.pieces[letter].layers.map(([d, fill]) => shape("path", { d, fill }));
    yield [`piece ${square} ${letter}`, () => at(square, ...layers())];
  }
  const ring = "M.065 .5a.435 .435 0 1 0 .87 0a.435 .435 0 1 0-.87 0";
  const flag = { d: "M.2 .92V.08L.86 .28L.2 .5", fill: red, stroke: ink, "stroke-width": 0.05 };
  const cross = "M.3 .3L.7 .7M.7 .3L.3 .7";
  const stamps = {
    dots: (square) => [marker("circle", centre(square), 0.195, blue, paper)],
    rings: (square) => at(square, line(ring, blue, 0.09)),
    flags: (square) => at(square, shape("path", flag)),
    crosses: (square) => at(square, line(cross, paper, 0.17), line(cross, red, 0.11)),
  };
  for (const [kind, stamp] of Object.entries(stamps)) {
    for (const square of scene[kind]) yield [`${kind} ${square}`, () => stamp(square)];
  }
}

function label(square, position, scene, look) {
  const step = scene.path.lastIndexOf(square);
  return [
    scene.named ? square : position,
    look.pieces[scene.pieces[square]]?.name,
    step >= 0 && `number ${step + 1}`,
    scene.systems && look.systemOf[square],
    ...Object.entries(scene.meanings).map(([kind, words]) => scene[kind].includes(square) && words),
  ]
    .filter(Boolean)
    .join(", ");
}

function render({ model, el }, arrival) {
  const look = model.get("look");
  const { colours, names } = look;
  const [columns, rows] = [names[0].length, names.length];
  const longest = Math.max(columns, rows);
  const wide = Math.max(longest, 8) / 14;

  // Cells stay where they are on the screen. Turning the board round renames them.
  const cells = names.map((row, y) =>
    row.map((_, x) => shape("rect", { x, y, width: 1, height: 1, role: "gridcell", tabindex: -1 })),
  );
  const frame = shape("g", { "aria-hidden": true });
  const grid = shape(
    "g",
    { role: "grid", "aria-label": "Chessboard. Move with the arrow keys, and choose with Enter." },
    ...cells.map((row) => shape("g", { role: "row" }, ...row)),
  );
  const [heading, layer] = [shape("g", {}), shape("g", {})];
  const outline = (colour, width) => line("M.05 .05h.9v.9h-.9z", colour, width);
  const outlines = [outline(colours.paper, 0.14), outline(colours.ink, 0.08)];
  const cursor = shape("g", { class: "cursor" }, ...outlines);
  const above = shape("g", { "aria-hidden": true, "pointer-events": "none" }, layer, cursor);
  const svg = shape("svg", { role: "group" }, frame, heading, grid, above);
  const voice = Object.assign(document.createElement("p"), { className: "voice", role: "status" });
  el.append(svg, voice);

  let scene, layout, places, timer, typed;
  let painted = new Map();
  let focused = cells[rows - 1][0];
  focused.setAttribute("tabindex", 0);
  const centre = (square) => places.get(square).map((position) => position + 0.5);
  const placeOf = (cell) => [+cell.getAttribute("x"), +cell.getAttribute("y")];

  function paintGround(headed) {
    places = new Map();
    names.forEach((line, row) =>
      line.forEach((square, column) => {
        const [x, y] = scene.flipped ? [columns - 1 - column, row] : [column, rows - 1 - row];
        const shades = scene.quadrants ? look.shades[square] : [colours.dark, colours.light];
        places.set(square, [x, y]);
        cells[y][x].dataset.square = square;
        cells[y][x].setAttribute("fill", shades[(column + row) % 2]);
      }),
    );
    const top = headed ? wide * 1.1 : wide / 4;
    const box = { x: -wide, y: -top, width: columns + wide * 1.25, height: rows + wide + top };
    svg.setAttribute("viewBox", Object.values(box).join(" "));
    const edge = (words, point) => writing(words, point, wide * 0.66, colours.paper);
    const every = (_, index) => scene.named && index % Math.ceil(longest / 16) === 0;
    frame.replaceChildren(
      shape("rect", { ...box, fill: colours.frame }),
      ...names[0].filter(every).map((s) => edge(s.slice(0, -1), [centre(s)[0], rows + wide / 2])),
      ...names.filter(every).map(([s]) => edge(s.slice(1), [-wide / 2, centre(s)[1]])),
    );
    heading.replaceChildren();
    layer.replaceChildren();
    painted = new Map();
  }

  function paintHeading() {
    const [y, size] = [-wide * 0.55, wide * 0.62];
    heading.replaceChildren(writing(scene.title, [0, y], size, colours.paper, "start"));
    if (scene.seconds == null) return; // From Python in a browser, None arrives as undefined.
    const since = scene.ticking ? (performance.now() - arrival.time) / 1000 : 0;
    const seconds = Math.floor(scene.seconds + since);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    heading.append(writing(time, [columns, y], size, colours.paper, "end"));
    heading.lastChild.setAttribute("role", "timer");
  }

  function paintMarks() {
    const wanted = new Map(marks(scene, look, centre, longest <= LARGEST_NUMBERED_SIDE));
    for (const [key, node] of painted) if (!wanted.has(key)) node.remove();
    const now = new Map();
    let next = layer.firstChild;
    for (const [key, draw] of wanted) {
      const node = painted.get(key) ?? shape("g", { "data-mark": key }, ...draw());
      if (node === next) next = next.nextSibling;
      else layer.insertBefore(node, next);
      now.set(key, node);
    }
    painted = now;
  }

  function paint() {
    scene = model.get("scene");
    const headed = scene.title !== "" || scene.seconds != null;
    const ground = [scene.flipped, scene.quadrants, scene.systems, scene.named, headed].join();
    if (ground !== layout) paintGround(headed);
    layout = ground;
    paintMarks();
    if (headed) paintHeading();
    for (const [square, [x, y]] of places) {
      const position = `${x + 1} from the left, ${rows - y} from the bottom`;
      const words = label(square, position, scene, look);
      if (cells[y][x].ariaLabel !== words) cells[y][x].setAttribute("aria-label", words);
    }
    voice.textContent = scene.announcement;
    clearInterval(timer);
    if (scene.ticking) timer = setInterval(() => el.closest("[inert]") || paintHeading(), 250);
  }

  // The cursor is for the keyboard alone. Moving it on a click would cost a frame for nothing.
  function showCursor() {
    cursor.setAttribute("transform", `translate(${placeOf(focused)})`);
    svg.classList.add("keyboard");
  }

  function goTo([x, y]) {
    if (!cells[y]?.[x]) return;
    cells[y][x].focus();
    showCursor();
  }

  grid.addEventListener("click", ({ target }) => model.send({ square: target.dataset.square }));

  // The second click of a double click would answer a question that nobody has read yet.
  const activity = () => el.closest(".chesslessons-live") ?? el;
  let clicked;
  function dropEcho(event) {
    const answer = event.target.closest("[role=gridcell], .chesslessons-keypad button");
    if (!answer || !activity().contains(answer)) return;
    if (event.detail > 1 && answer === clicked) event.stopPropagation();
    clicked = answer;
  }
  document.body.addEventListener("click", dropEcho, true);

  el.addEventListener("focusin", ({ target }) => {
    if (!grid.contains(target)) return;
    focused.setAttribute("tabindex", -1);
    focused = target;
    focused.setAttribute("tabindex", 0);
    if (target.matches(":focus-visible")) showCursor();
  });
  grid.addEventListener("pointerdown", () => svg.classList.remove("keyboard"));
  grid.addEventListener("keydown", (event) => {
    if (belongsToJupyter(event)) return;
    const [x, y] = placeOf(focused);
    showCursor();
    if (event.key in STEPS) goTo([x + STEPS[event.key][0], y + STEPS[event.key][1]]);
    else if (event.key === "Home") goTo([0, y]);
    else if (event.key === "End") goTo([columns - 1, y]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) model.send({ square: focused.dataset.square });
    event.preventDefault();
  });

  // JupyterLab listens on the document: there "x" cuts the cell and an arrow leaves it.
  // So keys stop just short of it, from the board and from the controls that go with the board.
  function guard(event) {
    if (!activity().contains(event.target) || belongsToJupyter(event)) return;
    event.stopPropagation();
    const key = event.key.toLowerCase();
    if (!/^[a-z0-9]$/.test(key) || event.target.matches(TAKES_TEXT)) return;
    if (!event.repeat) model.send({ key });
    typed = /[a-z]/.test(key) ? key : typed + key;
    if (scene.named && el.contains(event.target) && places.has(typed)) goTo(places.get(typed));
  }
  document.body.addEventListener("keydown", guard);

  // ipywidgets gives a slider's handle no name for a screen reader.
  function nameSlider({ target }) {
    const words = target.closest(".chesslessons-side .widget-slider")?.querySelector("label");
    if (words) target.setAttribute("aria-label", words.textContent);
  }
  document.body.addEventListener("focusin", nameSlider);

  paint();
  model.on("change:scene", paint);
  model.on("msg:custom", (ask) => ask.do === "focus" && focused.focus({ preventScroll: true }));
  return () => {
    clearInterval(timer);
    document.body.removeEventListener("click", dropEcho, true);
    document.body.removeEventListener("keydown", guard);
    document.body.removeEventListener("focusin", nameSlider);
  };
}

function belongsToJupyter({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  return ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
}

// A board can be drawn anew long after its scene came, so the clock counts from the arrival.
export default () => {
  const arrival = { time: performance.now() };
  return {
    initialize: ({ model }) => model.on("change:scene", () => (arrival.time = performance.now())),
    render: (view) => render(view, arrival),
  };
};
