// Divides a notebook's cells into slides, and each slide into the steps that a press takes.

const HEADING = /^\s*#{1,6} +(.+)/;

export const sourceOf = (cell) => cell.sharedModel.getSource();
export const typeOf = (cell) => cell.getMetadata("slideshow")?.slide_type;
const isMarked = (cell) => ["slide", "subslide"].includes(typeOf(cell));
export const headingOf = (cell) => cell.type === "markdown" && HEADING.exec(sourceOf(cell))?.[1];

// A slide has `cells`, which the room sees, and a `script`, which has the notes among them.
// A step either uncovers the cells of a fragment, or runs one cell.
export function outline(all) {
  const script = all.filter(
    (cell) => cell.type !== "raw" && typeOf(cell) !== "skip" && sourceOf(cell).trim(),
  );
  const hasMarks = script.some(isMarked);
  const slides = [];
  for (const cell of script) {
    const last = slides.at(-1);
    const isNote = typeOf(cell) === "notes";
    const opens = hasMarks ? isMarked(cell) : opensUnmarked(cell, last);
    if (!last || (opens && !isNote && last.cells.length)) {
      slides.push({ title: last?.title ?? "", cells: [], script: [], steps: [] });
    }
    slides.at(-1).script.push(cell);
    if (!isNote) place(cell, slides.at(-1));
  }
  return slides.filter((slide) => slide.cells.length);
}

// With no slides marked, one begins at each heading and after each code cell.
function opensUnmarked(cell, slide) {
  return typeOf(cell) !== "fragment" && (headingOf(cell) || slide?.cells.at(-1)?.type === "code");
}

function place(cell, slide) {
  if (!slide.cells.length) slide.title = headingOf(cell) || slide.title;
  else if (typeOf(cell) === "fragment") slide.steps.push({ cell, uncovers: [] });
  slide.steps.findLast((step) => step.uncovers)?.uncovers.push(cell);
  slide.cells.push(cell);
  if (cell.type === "code") slide.steps.push({ cell, runs: true });
}
