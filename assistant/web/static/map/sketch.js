// Makes the SVG shapes that are drawn during a drag: lines, rings and ghosts of pieces.

export function svgElement(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, value);
  }
  return element;
}

export const line = (from, to) => svgElement("path", { class: "tape", d: `M${from} ${to}` });

export const ring = ([cx, cy], r) => svgElement("circle", { class: "limit", cx, cy, r });

export function ghost(piece, at, facing) {
  const copy = svgElement("g", { class: `ghost ${piece.classList}`, transform: `translate(${at})` });
  copy.append(...piece.cloneNode(true).children);
  for (const handle of copy.querySelectorAll("[data-handle], clipPath")) {
    handle.remove();
  }
  copy.querySelector(".counter")?.removeAttribute("transform");
  copy.querySelector(".figurine")?.setAttribute("transform", `rotate(${facing})`);
  return copy;
}

export function sign(at, words, kind = "path-sign") {
  const holder = svgElement("g", { transform: `translate(${at})` });
  const face = svgElement("g", { class: `upright ${kind}` });
  const text = svgElement("text", {});
  text.textContent = words;
  face.append(svgElement("circle", { r: 8 }), text);
  holder.append(face);
  return holder;
}

/** Draws the server's preview of a move: each leg styled by its cost, a ghost at the end, and its signs. */
export function paths(svg, sketch) {
  return sketch.paths.flatMap(({ model, end, facing, legs, signs }) => {
    const piece = svg.querySelector(`[data-piece="${CSS.escape(model)}"]`);
    return [
      ...legs.map(({ kind, points }) =>
        svgElement("path", { class: `leg ${kind}`, d: `M${points.join(" ")}` }),
      ),
      ...(piece ? [ghost(piece, end, facing)] : []),
      ...signs.map((one) => sign(one.at, one.sign)),
    ];
  });
}
