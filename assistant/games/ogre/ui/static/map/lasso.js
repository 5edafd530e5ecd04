// Picks the pieces that a finger draws round. The keyboard's cursor draws a box from corner to corner.
import { centreOf } from "../../map/cursor.js";
import { svgElement } from "../../map/sketch.js";

function isInside([x, y], outline) {
  const crossings = outline.filter(([x1, y1], index) => {
    const [x2, y2] = outline.at(index - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  });
  return crossings.length % 2 === 1;
}

/** Those that have moved are left out, unless the line is round no others. */
export function lassoDrag(viewport, start, isBox) {
  const counters = [...viewport.svg.querySelectorAll("[data-drag]:not([data-move-on])")].map((piece) => ({
    id: piece.dataset.piece,
    at: viewport.toBoard(centreOf(piece)),
    hasMoved: piece.matches(".moved"),
  }));
  const trail = [start];
  return (at) => {
    trail.push(at);
    const outline = isBox ? [start, [at[0], start[1]], at, [start[0], at[1]]] : trail;
    const inside = counters.filter((counter) => isInside(counter.at, outline));
    const waiting = inside.filter(({ hasMoved }) => !hasMoved);
    const picked = (waiting.length ? waiting : inside).map(({ id }) => id);
    return {
      drawing: [svgElement("path", { class: "tape lasso", d: `M${outline.join(" ")}Z` })],
      reading: { words: `${picked.length} picked` },
      gesture: { set: { picked } },
      picked,
    };
  };
}
