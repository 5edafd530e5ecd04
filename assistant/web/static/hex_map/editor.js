// Opens the map editor, which is the shared editor with a hex map that a finger paints.

import { openEditor, send } from "../editing/editor.js";
import { distance } from "../map/pointers.js";
import { HexMap } from "./hex-map.js";

const STRIDE = 25;
const WIDTHS = { brush: 90, wide: 270 };

const drawing = document.getElementById("drawing");
const paint = (blocks) => send({ type: "paint", blocks });
const map = new HexMap(document.querySelector(".stage"), ({ tap }) => paint([tap]), grab);

/** Starts a brush stroke, which is one edit. Hexes between the points of a quick finger are painted too. */
function grab(start) {
  const { tool, look } = drawing.dataset;
  if (!(tool in WIDTHS)) return null;
  const blocks = new Set();
  const line = drawing.parentNode.appendChild(document.createElementNS(drawing.namespaceURI, "path"));
  line.classList.add("stroke", `look-${look}`);
  line.setAttribute("stroke-width", WIDTHS[tool]);
  line.setAttribute("d", `M${map.viewport.toBoard(start)}`);
  let last = start;
  return {
    move(to) {
      const strides = Math.ceil(distance(last, to) / map.viewport.scale / STRIDE) || 1;
      for (let stride = 0; stride <= strides; stride++) {
        blocks.add(map.blockAt(last.map((px, axis) => px + ((to[axis] - px) * stride) / strides)));
      }
      blocks.delete(null);
      line.setAttribute("d", `${line.getAttribute("d")} ${map.viewport.toBoard(to)}`);
      last = to;
    },
    drop: () => (blocks.size ? paint([...blocks]).then(() => line.remove()) : line.remove()),
    cancel: () => line.remove(),
  };
}

openEditor({
  redrawn() {
    map.findCentres();
    if (drawing.dataset.size !== map.viewport.size.join(" ")) {
      map.viewport.size = drawing.dataset.size.split(" ").map(Number);
      map.viewport.fit();
    }
  },
  restored: "Your unsaved work is back. “Discard all changes”, under Size and title, starts afresh.",
});
