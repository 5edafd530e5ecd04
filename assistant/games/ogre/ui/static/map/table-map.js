// Handles the play screen's map: its tools, and the gestures that taps and drags on it send.

import { Cursor, centreOf } from "../../map/cursor.js";
import { distance, listenToPointers } from "../../map/pointers.js";
import { paths, sign } from "../../map/sketch.js";
import { Viewport } from "../../map/viewport.js";
import { showAtOnce } from "../../play/selection.js";
import { Counters } from "./counters.js";
import { nameOf, position, sentences, terrainAt } from "./descriptions.js";
import {
  handleDrag,
  measureDrag,
  moveDrag,
  placeDrag,
  placeOf,
  spotDrag,
  turnDrag,
  waypointDrag,
} from "./drags.js";
import { FollowAction } from "./follow-action.js";
import { elementsAt, isOnCounter, offerChoice, placeNear } from "./hit-test.js";
import { lassoDrag } from "./lasso.js";
import { MoveCostRequests } from "./move-cost.js";

const GONE = "Not applied: the game changed while you held that.";
const THINGS = "[data-waypoint], [data-handle], [data-piece]";

const unshifted = (point, piece) => shiftOf(piece).map((px, axis) => point[axis] - px);

/** Gives a test of whether a piece or handle is still on the map, and can still be dragged in the same way. */
function watch(thing) {
  const { drag, moveOn } = thing.dataset;
  return () => thing.isConnected && thing.dataset.drag === drag && thing.dataset.moveOn === moveOn;
}

/** Lists the changes of class that show a tap on a piece. `data-look` names the class that it gains. */
function changesOf(svg, piece) {
  const { look } = piece.dataset;
  const change = (element, isOn) => {
    const others = [...element.classList].filter((name) => name !== look);
    return [element, "class", [...others, ...(isOn ? [look] : [])].join(" ")];
  };
  if (look === "picked") {
    return [change(piece, !piece.classList.contains(look))];
  }
  return [
    ...[...svg.querySelectorAll(`.piece.${look}`)].map((rival) => change(rival, false)),
    change(piece, true),
  ];
}

/** Gives how far a counter has been moved on the screen from where its model stands. */
function shiftOf(piece) {
  const { e, f } = piece.getScreenCTM();
  return piece.querySelector(".counter") ? centreOf(piece).map((px, axis) => px - [e, f][axis]) : [0, 0];
}

export class TableMap {
  // This is "ruler" or "lasso" while a drag draws that, and does not pan.
  #tool = null;
  #isDragging = false;
  #showsTools = false;

  /** `costAddress` answers with what a move would cost, and `showNotice` shows a notice. */
  constructor(stage, send, costAddress, showNotice) {
    Object.assign(this, { stage, send, costAddress, showNotice });
    this.plotted = stage.querySelector(".plotted");
    this.svg = stage.querySelector(".map");
    this.sketch = stage.querySelector(".sketch");
    this.reading = stage.querySelector(".reading");
    this.chooser = stage.querySelector(".chooser");
    this.counters = new Counters(this.svg);
    this.viewport = new Viewport(this.svg, stage.querySelector(".views"), (_svg, _scale, viewport) =>
      this.counters.arrange(viewport),
    );
    this.follow = new FollowAction(this.viewport);
    const handlers = {
      press: (point) => this.#press(point),
      tap: (point, keys) => this.#press(point, keys).tap(),
      grab: (point, keys) => this.#press(point, keys).grab(),
      describe: (at, point, thing) => this.#describe(at, point, thing),
      things: () => this.svg.querySelectorAll(THINGS),
      // The keyboard's cursor goes to where a model stands, even if a crowd has pushed its counter aside.
      centreOf: (thing) => unshifted(centreOf(thing), thing),
      home: () => this.svg.querySelector("[data-piece].picked"),
    };
    listenToPointers(this.viewport, handlers);
    this.cursor = new Cursor(this.svg, this.viewport, handlers);
    this.chooser.addEventListener("keydown", (event) => {
      if (event.key === "Escape") {
        event.stopPropagation();
        this.#closeChooser();
      }
    });
    const tools = {
      fit: () => {
        this.follow.hold();
        this.viewport.fit();
      },
      turn: () => {
        this.viewport.turn();
        this.follow.release();
      },
      tools: () => this.#showTools(),
      ruler: () => this.#useTool(this.#tool === "ruler" ? null : "ruler"),
      lasso: () => this.#useTool(this.#tool === "lasso" ? null : "lasso"),
    };
    document.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button && !button.dataset.skipTo) {
        this.#closeChooser();
        this.#showsTools = button.dataset.map === "tools" ? !this.#showsTools : button.dataset.map === "turn";
        (tools[button.dataset.map] ?? (() => this.#useTool(null)))();
      }
    });
    this.refresh();
  }

  #showTools() {
    this.stage.querySelector("[data-map=tools]")?.setAttribute("aria-expanded", this.#showsTools);
    for (const tool of ["ruler", "lasso"]) {
      const button = document.querySelector(`[data-map=${tool}]`);
      button?.setAttribute("aria-pressed", this.#tool === tool);
      this.#tool = button || this.#tool !== tool ? this.#tool : null;
    }
  }

  refresh() {
    if (!document.querySelector("#turn[data-view=map]")) return;
    this.follow.update();
    this.counters.arrange(this.viewport);
    this.#showTools();
    const { plannedMove, sketch } = this.#plot ?? {};
    const waypoints = (sketch ? plannedMove.via : []).map((point, index) => {
      const waypoint = sign(point, index === plannedMove.via.length - 1 ? "+" : "", "waypoint");
      waypoint.dataset.waypoint = index;
      return waypoint;
    });
    this.plotted.replaceChildren(...(sketch ? paths(this.svg, sketch) : []), ...waypoints);
  }

  /** Reads the path that is being plotted, if there is one, from the action panel. */
  get #plot() {
    return JSON.parse(document.querySelector("[data-plot]")?.dataset.plot ?? "null");
  }

  #closeChooser() {
    if (this.chooser.querySelector("[data-keys] :focus")) {
      this.svg.focus();
    }
    this.chooser.hidden = true;
  }

  #describe(at, point, thing) {
    const reading = this.#isDragging && !this.reading.hidden ? [...this.reading.childNodes] : [];
    const things = elementsAt(this.svg.querySelectorAll(THINGS), point, thing);
    const words = [...reading.map((part) => part.textContent), things.map(nameOf).join("; ")];
    return sentences(...new Set([...words, terrainAt(this.svg, at), position(at)]));
  }

  #useTool(tool) {
    this.#tool = tool;
    this.#draw();
    this.#showTools();
  }

  /** Draws a drag's sketch, and its caption above the finger, or below it near the top of the map. */
  #draw({ drawing = [], reading } = {}, finger = null) {
    this.sketch.replaceChildren(...drawing);
    this.reading.hidden = !reading;
    if (reading) {
      const notes = (reading.notes ?? []).map((note) =>
        Object.assign(document.createElement("small"), { textContent: note }),
      );
      this.reading.replaceChildren(reading.words, ...notes);
      this.reading.classList.toggle("over", Boolean(reading.is_warning));
      const above = this.reading.offsetHeight + 48;
      const isHigh = finger[1] - this.stage.getBoundingClientRect().top < above;
      placeNear(this.reading, [finger[0] - this.reading.offsetWidth / 2, finger[1] + (isHigh ? 56 : -above)]);
    }
  }

  /** Notes what is under the finger as it comes down, since the tap or drag that follows is about that. */
  #press(point, keys) {
    const pieces = elementsAt(this.svg.querySelectorAll("[data-piece]"), point, keys?.thing);
    const at = this.viewport.toBoard(point);
    const holding = this.#dragFrom(point, keys);
    return { tap: () => this.#tap(point, at, pieces, keys), grab: () => this.#grab(holding) };
  }

  #tap(point, at, pieces, keys) {
    const wasChoosing = !this.chooser.hidden;
    this.chooser.hidden = true;
    const onBoard = this.viewport.clamp(at);
    if (this.#tool === "ruler") {
      this.#useTool(null);
    } else if (pieces.some((piece) => !piece.isConnected)) {
      this.showNotice(GONE);
    } else if (pieces.length > 1) {
      offerChoice(this.chooser, pieces, point);
      if (keys) {
        this.chooser.firstChild.focus();
      }
    } else if (pieces.length || (!wasChoosing && distance(at, onBoard) === 0)) {
      const [piece] = pieces;
      // A tap on a counter is a tap on its model, wherever a crowd has pushed the counter.
      const spot = piece?.querySelector(".counter") ? this.viewport.clamp(placeOf(piece)) : onBoard;
      const answered = this.send({ tap: piece?.dataset.piece, at: spot });
      if (piece) showAtOnce(changesOf(this.svg, piece), answered);
      return answered;
    }
  }

  /** Finds what a drag from this point would carry, and how it follows the finger. Gives nothing for a pan. */
  #dragFrom(point, keys) {
    const thing = keys?.thing;
    const { viewport, svg } = this;
    const start = viewport.toBoard(point);
    if (this.#tool === "ruler") {
      return { follow: measureDrag(start), isHeld: () => true };
    }
    const plot = this.#plot;
    const waypoints = elementsAt(svg.querySelectorAll("[data-waypoint]"), point, thing);
    if (waypoints.length) {
      const pieces = plot.sketch.paths.map(({ model }) =>
        svg.querySelector(`[data-piece="${CSS.escape(model)}"]`),
      );
      const index = Number(waypoints[0].dataset.waypoint);
      return {
        follow: waypointDrag(viewport, start, pieces, plot.plannedMove.via, index),
        isHeld: watch(pieces[0]),
      };
    }
    const near = elementsAt(svg.querySelectorAll("[data-handle], [data-drag]"), point, thing);
    const held = near.find((piece) => piece.matches(".picked")) ?? near[0];
    if (this.#tool === "lasso" && !(held?.matches(".picked") || (held && isOnCounter(held, point, 0)))) {
      return { follow: lassoDrag(viewport, start, Boolean(keys)), isHeld: () => true };
    }
    if (held?.dataset.handle) {
      const piece = held.closest("[data-piece]");
      return { follow: piece ? turnDrag(piece) : handleDrag(viewport, start, held), isHeld: watch(held) };
    }
    if (!held) {
      const isJoining = () => Boolean(document.querySelector("[data-joining]"));
      return isJoining() ? { follow: spotDrag(viewport), isHeld: isJoining } : null;
    }
    const picked = held.matches(".picked") ? [...svg.querySelectorAll("[data-drag].picked")] : [];
    const pieces = [
      ...new Set([held, ...picked.filter(({ dataset }) => dataset.moveOn === held.dataset.moveOn)]),
    ];
    const startDrag = held.dataset.drag === "move" ? moveDrag : placeDrag;
    // The model goes to where its counter is dropped.
    const grip = thing ? start : viewport.toBoard(unshifted(point, held));
    return { follow: startDrag(viewport, grip, pieces, Boolean(plot)), isHeld: watch(held) };
  }

  #grab(holding) {
    this.chooser.hidden = true;
    if (!holding) return null;
    const { follow, isHeld } = holding;
    let at;
    let latest;
    let finger;
    let sketch;
    const show = () => {
      const drawing = [...(sketch ? paths(this.svg, sketch) : []), ...latest.drawing];
      this.#draw({ drawing, reading: sketch ?? latest.reading }, finger);
    };
    const costs = new MoveCostRequests(this.costAddress, this.reading, (answer) => {
      sketch = answer;
      show();
      this.cursor.tell();
    });
    this.#isDragging = true;
    const cancel = () => {
      this.#isDragging = false;
      costs.stop();
      this.plotted.classList.remove("replotting");
      this.#draw();
    };
    return {
      move: (to) => {
        if (!isHeld()) {
          cancel();
          return;
        }
        [at, finger] = [this.viewport.toBoard(to), to];
        latest = follow(at);
        if (latest.move) {
          this.plotted.classList.add("replotting");
          costs.ask(latest.move);
        }
        show();
      },
      drop: () => {
        costs.stop();
        if (!(at && isHeld())) {
          cancel();
          return this.showNotice(GONE);
        }
        const { gesture, picked } = follow(at);
        const answered = gesture && this.send(gesture);
        if (picked) {
          const isWrong = (piece) => piece.matches(".picked") !== picked.includes(piece.dataset.piece);
          const wrong = [...this.svg.querySelectorAll("[data-look=picked]")].filter(isWrong);
          showAtOnce(
            wrong.flatMap((piece) => changesOf(this.svg, piece)),
            answered,
          );
        }
        return answered?.then(cancel);
      },
      cancel,
    };
  }
}
