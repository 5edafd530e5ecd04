// Handles touches on the table editor's map. It sketches a drag, and the server works out the shape.

import { Cursor } from "../../map/cursor.js";
import { distance, listenToPointers } from "../../map/pointers.js";
import { Viewport } from "../../map/viewport.js";
import { position, sentences, terrainAt } from "../map/descriptions.js";

const HANDLE_PX = 24;
const STEP_PX = 3;
const MAX_POINTS = 5000;
const CORNERS = [0, 1].flatMap((x) => [0, 1].map((y) => [x, y]));

const boxPath = ([x, y], [toX, toY]) => `M${x} ${y}H${toX}V${toY}H${x}Z`;

function ovalPath([x, y], [toX, toY]) {
  const arc = `A${Math.abs(toX - x) / 2} ${Math.abs(toY - y) / 2} 0 0 0`;
  const middle = (y + toY) / 2;
  return `M${x} ${middle}${arc} ${toX} ${middle}${arc} ${x} ${middle}`;
}

const PENS = {
  freehand: (points) => `M${points.join(" ")}`,
  line: (points) => `M${points[0]} ${points.at(-1)}`,
  box: (points) => boxPath(points[0], points.at(-1)),
  oval: (points) => ovalPath(points[0], points.at(-1)),
};

export class Canvas {
  /** `shown()` gives the table on the screen, so that a drag stays with the thing that it began on. */
  constructor(stage, send, shown) {
    this.svg = stage.querySelector(".map");
    this.trace = stage.querySelector(".trace");
    this.send = send;
    this.shown = shown;
    this.viewport = new Viewport(this.svg, stage.querySelector(".views"));
    const handlers = {
      tap: (point) => send({ type: "tap", at: this.viewport.toBoard(point), pixel: this.#pixel }),
      grab: (point) => this.#grab(this.viewport.toBoard(point)),
      describe: (at, _, thing) =>
        sentences(
          thing?.matches(".corner") ? "Corner" : thing && "The selection",
          terrainAt(this.svg, at),
          position(at),
        ),
      things: () => this.svg.querySelectorAll(".selection[data-box] .outline, .selection .corner"),
    };
    listenToPointers(this.viewport, handlers);
    new Cursor(this.svg, this.viewport, handlers);
  }

  /** Gives the size of one pixel of the screen, in inches. */
  get #pixel() {
    return 1 / this.viewport.scale;
  }

  showBoard({ width, height }) {
    if (String(this.viewport.size) !== String([width, height])) {
      this.viewport.size = [width, height];
      this.viewport.fit();
    }
  }

  #grab(start) {
    const { pen } = this.svg.querySelector("#drawing").dataset;
    const follow = pen ? this.#drawing(pen, start) : this.#dragging(start);
    const seen = this.shown();
    let latest;
    const cancel = () => {
      // By now the finger may be drawing the next thing.
      if (this.trace.getAttribute("d") === latest.path) {
        this.trace.removeAttribute("d");
      }
    };
    return (
      follow && {
        move: (to) => {
          latest = follow(this.viewport.toBoard(to));
          this.trace.setAttribute("d", latest.path);
        },
        drop: () => this.send(latest.edit, seen).then(cancel),
        cancel,
      }
    );
  }

  #drawing(pen, start) {
    let points = [start];
    return (at) => {
      if (pen !== "freehand") {
        points = [start, at];
      } else if (points.length < MAX_POINTS && distance(at, points.at(-1)) > STEP_PX * this.#pixel) {
        points.push(at);
      }
      return { path: PENS[pen](points), edit: { type: "stroke", points, pixel: this.#pixel } };
    };
  }

  /** Moves the nearest corner within reach, and sketches the sides that meet at it. */
  #movingCorner({ corners, closed }, start) {
    const points = JSON.parse(corners);
    const gaps = points.map((point) => distance(point, start));
    const index = gaps.indexOf(Math.min(...gaps));
    if (gaps[index] > HANDLE_PX * this.#pixel) return null;
    const [before, after] = [index - 1, index + 1].map((other) =>
      closed === undefined ? points[other] : points.at(other % points.length),
    );
    return (at) => {
      const by = [at[0] - start[0], at[1] - start[1]];
      const moved = points[index].map((inches, axis) => inches + by[axis]);
      return {
        path: `M${[before, moved, after].filter(Boolean).join(" ")}`,
        edit: { type: "corner", how: "move", number: index + 1, of: points.length, by },
      };
    };
  }

  /** A corner of the box resizes the selection, and anywhere else in its box moves it. */
  #dragging(start) {
    const selection = this.svg.querySelector(".selection");
    if (!selection) return null;
    if (selection.dataset.corners) return this.#movingCorner(selection.dataset, start);
    const [west, north, east, south] = JSON.parse(selection.dataset.box);
    const placeOf = ([x, y]) => [west + x * (east - west), north + y * (south - north)];
    const away = (share) => distance(start, placeOf(share));
    const reach = HANDLE_PX * this.#pixel;
    const [nearest] = [...CORNERS].sort((a, b) => away(a) - away(b));
    const corner = away(nearest) < Math.min(reach, away([0.5, 0.5])) ? nearest : null;
    const [x, y] = start;
    if (x < west - reach || x > east + reach || y < north - reach || y > south + reach) return null;
    return (at) => {
      const by = [at[0] - x, at[1] - y];
      const moved = (share) => placeOf(share).map((inches, axis) => inches + by[axis]);
      const path = corner
        ? boxPath(placeOf(corner.map((side) => 1 - side)), moved(corner))
        : boxPath(moved([0, 0]), moved([1, 1]));
      return { path, edit: { type: "drag", by, corner } };
    };
  }
}
