// Describes in words what is at a point of an Ogre table, for the keyboard's cursor.

import { inches } from "../../lengths.js";

const GROUND = { block: "town", deck: "bridge", verge: "road", "ridge-slopes": "ridge", sleepers: "railway" };
const PLAIN = ["hill", "stream", "crater"];
const HANDLES = { face: "Handle to turn by", at: "Aiming point" };

export const position = (at) => `${inches(at[0])} from west, ${inches(at[1])} from north`;

/** Names the terrain at a point, from the classes of the shapes that are drawn there. */
export function terrainAt(svg, at) {
  const kinds = [...svg.querySelectorAll(".terrain > [clip-path] path, .crater")].flatMap((shape) => {
    const [name] = shape.classList;
    const kind = GROUND[name] ?? (PLAIN.includes(name) ? name : name.split("area-")[1]);
    const point = new DOMPoint(...at);
    const isLine = getComputedStyle(shape).fill === "none";
    return kind && (isLine ? shape.isPointInStroke(point) : shape.isPointInFill(point)) ? [kind] : [];
  });
  return [...new Set(kinds)].join(", ");
}

export function nameOf({ dataset, classList }) {
  if (dataset.waypoint) {
    return `Waypoint ${Number(dataset.waypoint) + 1}`;
  }
  if (dataset.handle) {
    return HANDLES[JSON.parse(dataset.handle)[0]] ?? "Point of the route";
  }
  const marks = ["picked", "target"].filter((mark) => classList.contains(mark));
  return [dataset.name, dataset.badge, ...marks].filter(Boolean).join(", ");
}

export const sentences = (...parts) => parts.filter(Boolean).join(". ");
