// Sizes the map's counters, and spreads those in a crowd, with a line from each to where its model stands.

import { placeOf } from "./drags.js";
import { freePlace, spread } from "./spread.js";

// Counters have their own size at this many pixels to the inch. They shrink and grow less than the map does.
const USUAL_SCALE = 18;
const [LEAST_SIZE, MOST_SIZE] = [0.55, 1.25];
// Counters shrink further if they would otherwise cover more than this share of the board.
const MOST_COVER = 0.33;
// They shrink too on a map that is narrower or lower than this, in pixels.
const USUAL_ROOM = 480;
const OVERHANG_PX = 6;

const numbers = (text) => text.split(" ").map(Number);

function turned([x, y], degrees) {
  const [sin, cos] = [Math.sin, Math.cos].map((ratio) => ratio((degrees * Math.PI) / 180));
  return [x * cos - y * sin, x * sin + y * cos];
}

/** Covers a monster, and the handle behind his tail, with squares in a row. Each is a centre and a half side. */
function squaresOver(monster) {
  const [west, north, east, south] = numbers(monster.dataset.bounds);
  const half = Math.min(east - west, south - north) / 2;
  const [x, y] = placeOf(monster);
  const count = Math.ceil((south - north) / half) - 1;
  const places = Array.from({ length: count }, (_, index) =>
    Math.min(north + half * (index + 1), south - half),
  );
  const handle = monster.querySelector("[data-handle]");
  return [...places, ...(handle ? [placeOf(handle)[1]] : [])].map((along) => {
    const [across, down] = turned([(west + east) / 2, along], Number(monster.dataset.facing));
    return [[x + across, y + down], half * 0.8];
  });
}

export class Counters {
  #key = "";
  #layout = null;

  constructor(svg) {
    this.svg = svg;
  }

  /** Call it whenever the map is zoomed, turned or redrawn. */
  arrange({ scale, turns, size }) {
    const counters = [...this.svg.querySelectorAll("#pieces .counter")];
    const places = counters.map((counter) => placeOf(counter.closest("[data-piece]")));
    const sizes = counters.map(({ dataset }) => numbers(dataset.size));
    const areRiders = counters.map((counter) => Boolean(counter.closest("[data-rides]")));
    const squares = [...this.svg.querySelectorAll("#pieces [data-bounds]")].flatMap(squaresOver);
    const text = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const room = Math.min(this.svg.clientWidth, this.svg.clientHeight, USUAL_ROOM) / USUAL_ROOM;
    const key = String([scale, turns, text, room, places, sizes, areRiders, squares]);
    if (key !== this.#key) {
      const area = sizes.reduce((sum, [width, height]) => sum + width * height, 1);
      const wanted =
        text * Math.max(Math.min((scale / USUAL_SCALE) ** 0.5, MOST_SIZE * room ** 0.5), LEAST_SIZE);
      // This is the length on the board of one of a counter's pixels.
      const unit = Math.min(wanted / scale, ((MOST_COVER * size[0] * size[1]) / area) ** 0.5);
      this.svg.style.setProperty("--label-scale", unit);
      [this.#key, this.#layout] = [key, layOut(places, sizes, areRiders, squares, size, 90 * turns, unit)];
    }
    const set = (element, name, value) =>
      element.getAttribute(name) === value || element.setAttribute(name, value);
    counters.forEach((counter, index) => {
      set(counter, "transform", `translate(${this.#layout.shifts[index]})`);
    });
    const leaders = this.svg.querySelector("#leaders");
    if (leaders) set(leaders, "d", this.#layout.leaders);
  }
}

/** Gives each counter's shift in its own pixels, and the path of all the leader lines in inches. */
function layOut(places, sizes, areRiders, squares, board, angle, unit) {
  const toPixels = (at) => turned(at, angle).map((inches) => inches / unit);
  const boxAt = (at, w, h) => ({ x: toPixels(at)[0], y: toPixels(at)[1], w, h });
  const [x, y] = toPixels(board);
  const bounds = [Math.min(x, 0), Math.min(y, 0), Math.max(x, 0), Math.max(y, 0)];
  const homes = places.map((at, index) => boxAt(at, sizes[index][0] / 2, sizes[index][1] / 2));
  const fixed = squares.map(([at, half]) => boxAt(at, half / unit, half / unit));
  const room = bounds.map((edge, index) => edge + (index < 2 ? -OVERHANG_PX : OVERHANG_PX));
  // Riders take the room that is left, so that they never push their carrier from its place.
  const onGround = spread(
    homes.filter((_, index) => !areRiders[index]),
    fixed,
    room,
  );
  const taken = [...fixed, ...onGround];
  const boxes = homes.map((home, index) => {
    if (!areRiders[index]) return onGround.shift();
    taken.push(freePlace(home, taken, room));
    return taken.at(-1);
  });
  const shifts = boxes.map((box, index) => [box.x - homes[index].x, box.y - homes[index].y]);
  const leaders = shifts.map((shift, index) => {
    const way = turned(shift, -angle).map((px) => (px * unit).toFixed(3));
    return Math.hypot(...shift) > 1 ? `M${places[index]}l${way}` : "";
  });
  return { shifts: shifts.map((shift) => shift.map((px) => px.toFixed(1))), leaders: leaders.join("") };
}
