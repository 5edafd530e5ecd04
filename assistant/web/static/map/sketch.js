// What is drawn while a finger is down: lines, rings and ghosts of pieces.

function svgElement(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, value);
  }
  return element;
}

export const inches = (length) => `${Number(length.toFixed(1))}″`;

export const line = (from, to) => svgElement("path", { class: "tape", d: `M${from} ${to}` });

export const ring = ([cx, cy], r) => svgElement("circle", { class: "limit", cx, cy, r });

export function ghost(piece, at, facing) {
  const copy = svgElement("g", { class: `ghost ${piece.classList}`, transform: `translate(${at})` });
  copy.append(...piece.cloneNode(true).children);
  for (const handle of copy.querySelectorAll("[data-handle]")) {
    handle.remove();
  }
  copy.querySelector(".figurine")?.setAttribute("transform", `rotate(${facing})`);
  return copy;
}
