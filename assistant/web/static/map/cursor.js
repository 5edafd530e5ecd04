// Gives the keyboard a cursor on a map, which taps and drags through the same code as a pointer.

import { say } from "../announce.js";
import { svgElement } from "./sketch.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM = 1.5;
// A model may leave the board, and its handle may hang over the edge. This is a share of the board.
const BEYOND = 0.1;
const SIGHTS = "M-18 0h12M6 0h12M0-18v12M0 6v12M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0";

export const transformPoint = (point, matrix) => {
  const { x, y } = new DOMPoint(...point).matrixTransform(matrix);
  return [x, y];
};

export function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

export const centreOf = (piece) => middleOf(piece.querySelector("[data-shape]") ?? piece);

export class Cursor {
  // This is the cursor's position, in the map's own units.
  #at = null;
  #drag = null;
  #heldAt = null;
  #home = null;
  // This is the element that the N or P key last went to.
  #thing = null;
  #visited = -1;

  /**
   * `handlers` has tap and grab as for listenToPointers, each given a second argument, `{ thing }`.
   * `describe(at, point, thing)` says what is there, and `things()` lists the elements that N visits.
   * It may have `stride()`, the length of a step; `step(at, way)`, where an arrow leads instead;
   * `home()`, the element to start from; and its own `centreOf`. With no `viewport`, the map is all in view.
   */
  constructor(svg, viewport, handlers) {
    Object.assign(this, { svg, viewport, handlers });
    this.centreOf = handlers.centreOf ?? centreOf;
    this.plane = svg.querySelector(".world") ?? svg;
    this.sights = svgElement("g", { class: "key-cursor" });
    this.sights.append(...["halo", "ink"].map((part) => svgElement("path", { class: part, d: SIGHTS })));
    this.legend = document.getElementById("map-keys").content.firstElementChild.cloneNode(true);
    for (const part of svg.children) {
      part.setAttribute("aria-hidden", true);
    }
    svg.append(this.sights);
    svg.after(this.legend);
    svg.classList.add("by-keys");
    svg.setAttribute("tabindex", 0);
    svg.setAttribute("role", "application");
    svg.setAttribute("aria-describedby", "map-keys-in-brief");
    svg.addEventListener("focus", () => this.#isShown && this.#arrive());
    svg.addEventListener("blur", () => this.#cancel());
    svg.addEventListener("pointerdown", () => this.#cancel());
    svg.addEventListener("keydown", (event) => this.#press(event));
    new MutationObserver(() => this.#at && this.#isShown && this.#draw()).observe(this.plane, {
      attributeFilter: ["transform", "viewBox"],
    });
  }

  /** Says what is under the cursor, and shows it in words. */
  tell(before = "") {
    if (this.#at && this.#isShown) {
      const words = before + this.handlers.describe(this.#at, this.#point, this.#keys.thing);
      this.legend.querySelector(".under").textContent = words;
      say(words, this);
    }
  }

  get #isShown() {
    return this.svg.matches("[data-keys] :focus");
  }

  get #point() {
    return transformPoint(this.#at, this.plane.getScreenCTM());
  }

  get #limits() {
    const box = this.svg.viewBox.baseVal;
    return (
      this.viewport?.size.map((side) => [-BEYOND * side, (1 + BEYOND) * side]) ?? [
        [box.x, box.x + box.width],
        [box.y, box.y + box.height],
      ]
    );
  }

  #toMap(point) {
    return transformPoint(point, this.plane.getScreenCTM().inverse());
  }

  /** Gives the element that N or P last went to, unless it has since moved or left the map. */
  get #keys() {
    const centre = this.#thing?.isConnected && this.centreOf(this.#thing);
    const isThere = centre && this.#point.every((px, axis) => Math.abs(px - centre[axis]) < 4);
    return { thing: isThere ? this.#thing : null };
  }

  #arrive() {
    const home = this.handlers.home?.();
    const place = home && String(this.#toMap(this.centreOf(home)).map(Math.round));
    if (home && place !== this.#home) {
      this.#thing = home;
      this.#go(this.#toMap(this.centreOf(home)));
    } else if (this.#at && (this.viewport?.shows(this.#point) ?? true)) {
      this.#go(this.#at);
    } else {
      const middle = this.#toMap(middleOf(this.svg)).map(Math.round);
      this.#go(this.handlers.step?.(middle, [0, 0]) ?? middle);
    }
    this.#home = place;
  }

  #press(event) {
    const { key, shiftKey } = event;
    const actions = {
      Enter: () => (this.#drag ? this.#drop() : this.#tap()),
      " ": () => (this.#drag ? this.#drop() : this.#grab()),
      Escape: this.#drag && (() => this.#cancel("Put back. ")),
      n: () => this.#visit(1),
      p: () => this.#visit(-1),
      "+": () => this.#zoom(ZOOM),
      "=": () => this.#zoom(ZOOM),
      "-": () => this.#zoom(1 / ZOOM),
      "?": () => this.legend.classList.toggle("brief"),
    };
    const action = ARROWS[key]
      ? () => this.#step(ARROWS[key], shiftKey)
      : actions[key] || actions[key.toLowerCase()];
    // After a click on the map, the cursor stays hidden until an arrow is pressed.
    if (!action || event.ctrlKey || event.metaKey || event.altKey || !this.#isShown) return;
    event.preventDefault();
    event.stopPropagation();
    if (key !== "?") {
      this.legend.classList.add("brief");
    }
    if (!this.#at) {
      this.#arrive();
    } else if (!(event.repeat && key === " ")) {
      action();
    }
  }

  /** Moves the cursor one step in an arrow's direction on the screen, whichever way the map is turned. */
  #step(arrow, isFine) {
    const [from, to] = [[0, 0], arrow].map((point) => this.#toMap(point.map((px) => px * 100)));
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const way = to.map((end, axis) => Math.round((end - from[axis]) / length));
    const stride = (this.handlers.stride?.() ?? 1) / (isFine ? 10 : 1);
    this.#go(
      this.handlers.step?.(this.#at, way) ?? this.#at.map((place, axis) => place + way[axis] * stride),
    );
  }

  #visit(by) {
    const things = [...this.handlers.things()];
    const index = things.indexOf(this.#keys.thing);
    const from = index < 0 ? Math.max(this.#visited, by < 0 ? 0 : -1) : index;
    this.#visited = things.length ? (from + by + things.length) % things.length : -1;
    this.#thing = things[this.#visited];
    this.#go(this.#thing ? this.#toMap(this.centreOf(this.#thing)) : this.#at);
  }

  #zoom(factor) {
    this.viewport?.panAndZoom(this.#point, this.#point, factor);
    this.#go(this.#at);
  }

  #go(at) {
    this.#at = at.map((place, axis) =>
      Math.min(Math.max(place, this.#limits[axis][0]), this.#limits[axis][1]),
    );
    this.#reveal();
    this.#drag?.move(this.#point);
    this.tell();
  }

  /** Brings the cursor into view, since what is under a point can be found only while it is on the screen. */
  #reveal() {
    this.viewport?.reveal(this.#point);
    this.#draw();
    this.sights.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #draw() {
    const [x, y] = this.#point;
    const { a, b, c, d, e, f } = this.svg.getScreenCTM().inverse().translate(x, y);
    this.sights.setAttribute("transform", `matrix(${[a, b, c, d, e, f]})`);
    this.sights.classList.toggle("holding", Boolean(this.#drag));
    this.legend.classList.toggle("low", y < middleOf(this.svg)[1] - this.svg.clientHeight / 6);
  }

  async #tap() {
    this.#reveal();
    await this.handlers.tap(this.#point, this.#keys);
    this.tell();
  }

  #grab() {
    this.#reveal();
    this.#drag = this.handlers.grab(this.#point, this.#keys);
    this.#heldAt = this.#at;
    this.#drag?.move(this.#point);
    this.#draw();
    this.tell(this.#drag ? "Holding. " : "Nothing to drag here. ");
  }

  async #drop() {
    if (this.#heldAt === this.#at) {
      this.#cancel("Put back. ");
      return;
    }
    const drag = this.#drag;
    this.#drag = null;
    this.#draw();
    await drag.drop();
    this.tell();
  }

  #cancel(words) {
    if (this.#drag) {
      this.#drag.cancel();
      this.#drag = null;
      this.#at = this.#heldAt;
      this.#draw();
      this.tell(words);
    }
  }
}
