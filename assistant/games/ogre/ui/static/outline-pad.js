// Lets a finger draw or reshape a monster's outline, which is kept in inches in the pad's hidden input.

import { inches } from "../lengths.js";
import { Cursor, transformPoint } from "../map/cursor.js";
import { distance } from "../map/pointers.js";

const REACH_PX = 24;
const MIN_SPAN = 6;
const STROKE_DETAIL = 1 / 100;
const IS_METRIC = document.documentElement.dataset.unit === "cm";
// The grid's lines are one inch, or one centimetre, apart.
const GRID = IS_METRIC ? 1 / 2.54 : 1;

const rounded = (length) => Number(length.toFixed(2));
const size = (length) => (IS_METRIC ? inches(length) : `${rounded(length)}″`);

/** Keeps only the points of a stroke that stand out by more than `tolerance` (Douglas and Peucker). */
function simplified(points, tolerance) {
  const [first, last] = [points[0], points.at(-1)];
  const length = distance(first, last);
  const offsets = points.map(([x, y]) =>
    length < tolerance
      ? distance([x, y], first)
      : Math.abs((x - first[0]) * (last[1] - first[1]) - (y - first[1]) * (last[0] - first[0])) / length,
  );
  const furthest = offsets.indexOf(Math.max(...offsets));
  if (points.length < 3 || offsets[furthest] <= tolerance) {
    return [first, last];
  }
  const before = simplified(points.slice(0, furthest + 1), tolerance);
  return [...before.slice(0, -1), ...simplified(points.slice(furthest), tolerance)];
}

/** Turns a stroke into a polygon's corners, cutting it off where it came back nearest to its start. */
function closed(stroke, tolerance) {
  const half = Math.ceil(stroke.length / 2);
  const gaps = stroke.slice(half).map((point) => distance(point, stroke[0]));
  const gap = Math.min(...gaps);
  const meets = gap < 6 * tolerance;
  const corners = simplified(meets ? stroke.slice(0, half + gaps.indexOf(gap) + 1) : stroke, tolerance);
  return meets ? corners.slice(0, -1) : corners;
}

export class OutlinePad {
  #earlier = [];
  #chosen = null;
  #written = null;
  #touch = null;
  #span = MIN_SPAN;

  constructor(element) {
    this.element = element;
    this.input = element.querySelector("input");
    this.svg = element.querySelector("svg");
    this.svg.addEventListener(
      "pointerdown",
      (event) => this.#press(event) && this.svg.setPointerCapture(event.pointerId),
    );
    this.svg.addEventListener("pointermove", (event) => this.#slide(event));
    this.svg.addEventListener("pointerup", (event) => this.#lift(event, true));
    this.svg.addEventListener("pointercancel", (event) => this.#lift(event, false));
    // Otherwise a quick stroke becomes a fling that swallows the next tap.
    this.svg.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("click", ({ target }) => this.#use(target.dataset));
    this.input.addEventListener("input", () => {
      // An outline that came from elsewhere, as by Reset, has other corners.
      this.#chosen = this.input.value === this.#written ? this.#chosen : null;
      this.#fit();
    });
    this.#fit();
    new Cursor(this.svg, null, {
      tap: (point) => this.#grabByKeys(point)?.drop(),
      grab: (point) => this.#grabByKeys(point),
      describe: ([x, y], _, handle) =>
        `${handle ? (handle.matches(".middle") ? "Middle of a side. " : "Corner. ") : ""}${inches(x)} right of the head, ${inches(y)} behind it`,
      things: () => this.svg.querySelectorAll("circle"),
      stride: () => (IS_METRIC ? GRID : GRID / 2),
    });
  }

  get #points() {
    const points = this.input.value.split(" ").map((point) => point.split(",").map(Number));
    return points.filter((point) => point.length === 2 && point.every(Number.isFinite));
  }

  #tool(name) {
    return this.element.querySelector(`[data-tool=${name}]`);
  }

  get #isDrawing() {
    return this.#tool("draw").getAttribute("aria-pressed") === "true";
  }

  #use({ tool, scale }) {
    if (scale) {
      const [across, along] = scale.split(" ").map(Number);
      this.#keep(this.#points.map(([x, y]) => [x * across, y * along]));
    } else if (tool === "draw") {
      this.#tool("draw").setAttribute("aria-pressed", !this.#isDrawing);
      this.#fit();
    } else if (tool === "remove") {
      const points = this.#points.filter((_, index) => index !== this.#chosen);
      this.#chosen = null;
      this.#keep(points);
    } else if (tool === "undo") {
      this.#chosen = null;
      this.#set(this.#earlier.pop());
    }
  }

  #keep(points) {
    const text = points.map((point) => point.map(rounded).join(",")).join(" ");
    if (text !== this.input.value) {
      this.#earlier.push(this.input.value);
    }
    this.#set(text);
  }

  #set(text) {
    this.input.value = text;
    this.#written = text;
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #under({ clientX, clientY }) {
    return transformPoint([clientX, clientY], this.svg.getScreenCTM().inverse());
  }

  #press(event) {
    if (this.#touch) return;
    const at = this.#under(event);
    const points = this.#isDrawing ? [at] : this.#points;
    const held = this.#isDrawing ? null : this.#take(points, at);
    if (this.#isDrawing || held) {
      this.#touch = { id: event.pointerId, points, start: at, held };
    }
    this.#show(points);
    return this.#touch;
  }

  /** Starts a drag for the keyboard's cursor, by treating it as one more pointer. */
  #grabByKeys(point) {
    const eventAt = ([clientX, clientY]) => ({ pointerId: "keys", clientX, clientY });
    return (
      this.#press(eventAt(point)) && {
        move: (to) => this.#slide(eventAt(to)),
        drop: () => this.#lift(eventAt(point), true),
        cancel: () => this.#lift(eventAt(point), false),
      }
    );
  }

  /** Chooses the nearest corner within reach, or makes one in the middle of a side. */
  #take(points, at) {
    const handles = [...points, ...this.#middles(points)];
    const gaps = handles.map((handle) => (handle ? distance(handle, at) : Number.POSITIVE_INFINITY));
    const nearest = gaps.indexOf(Math.min(...gaps));
    this.#chosen = null;
    if (!(gaps[nearest] <= REACH_PX / this.svg.getScreenCTM().a)) return null;
    this.#chosen = nearest < points.length ? nearest : nearest - points.length + 1;
    if (nearest >= points.length) {
      points.splice(this.#chosen, 0, handles[nearest]);
    }
    return handles[nearest];
  }

  /** Lists the middle of each side, or null for a side that is too short to hold a third handle. */
  #middles(points) {
    return points.map((point, index) => {
      const next = points[(index + 1) % points.length];
      const middle = [(point[0] + next[0]) / 2, (point[1] + next[1]) / 2];
      return distance(point, next) > this.#span / 10 ? middle : null;
    });
  }

  #slide(event) {
    if (event.pointerId !== this.#touch?.id) return;
    const { points, start, held } = this.#touch;
    const at = this.#under(event);
    if (held) {
      points[this.#chosen] = held.map((length, axis) => length + at[axis] - start[axis]);
    } else {
      points.push(at);
    }
    this.#show(points);
  }

  #lift(event, isMeant) {
    if (event.pointerId !== this.#touch?.id) return;
    const { points, held } = this.#touch;
    const corners = held ? points : closed(points, this.#span * STROKE_DETAIL);
    this.#touch = null;
    if (isMeant && corners.length >= 3) {
      this.#tool("draw").setAttribute("aria-pressed", false);
      this.#chosen = held ? this.#chosen : null;
      this.#keep(corners);
    } else {
      this.#chosen = null;
      this.#fit();
    }
  }

  #fit() {
    const points = this.#points;
    const [across, along] = [0, 1].map((axis) => [0, ...points.map((point) => point[axis])]);
    const [width, length] = [across, along].map((all) => Math.max(...all) - Math.min(...all));
    const span = Math.max(MIN_SPAN, Math.ceil(Math.max(width, length)) + 2);
    const [left, top] = [across, along].map(
      (all) => Math.round(Math.min(...all) + Math.max(...all) - span) / 2,
    );
    const lines = Array.from({ length: Math.min(Math.ceil(span / GRID), 100) + 1 }, (_, step) => {
      const [x, y] = [left, top].map((edge) => (Math.ceil(edge / GRID) + step) * GRID);
      return `M${x} ${top}v${span}M${left} ${y}h${span}`;
    });
    this.#span = span;
    this.svg.setAttribute("viewBox", `${left} ${top} ${span} ${span}`);
    this.svg.querySelector(".grid").setAttribute("d", lines.join(""));
    this.element.querySelector("output").value = `${size(width)} wide, ${size(length)} long`;
    this.#show(points);
  }

  #show(points) {
    const handle = ([x, y], kind, share) =>
      `<circle class="${kind}" cx="${x}" cy="${y}" r="${share * this.#span}"/>`;
    const middles = this.#middles(points).filter(Boolean);
    const handles = [
      ...middles.map((point) => handle(point, "middle", 0.009)),
      ...points.map((point, index) =>
        index === this.#chosen ? handle(point, "chosen", 0.028) : handle(point, "corner", 0.014),
      ),
    ];
    this.svg.classList.toggle("waiting", this.#isDrawing && !this.#touch);
    this.svg.querySelector("polygon").setAttribute("points", points.join(" "));
    this.svg.querySelector("g").innerHTML = this.#isDrawing ? "" : handles.join("");
    this.#tool("remove").disabled = !points[this.#chosen] || points.length <= 3;
    this.#tool("undo").disabled = this.#earlier.length === 0;
  }
}
