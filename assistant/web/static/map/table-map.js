// The map as the players use it: its tools, and what a tap or a drag on it sends.

import { carrying, measuring, steering, turning } from "./drags.js";
import { float, offer, within } from "./picking.js";
import { apart, listenToPointers } from "./pointers.js";
import { Viewport } from "./viewport.js";

export class TableMap {
  #isMeasuring = false;

  constructor(stage, send) {
    this.stage = stage;
    this.send = send;
    this.svg = stage.querySelector(".map");
    this.sketch = stage.querySelector(".sketch");
    this.reading = stage.querySelector(".reading");
    this.chooser = stage.querySelector(".chooser");
    this.viewport = new Viewport(this.svg, stage.querySelector(".views"));
    listenToPointers(this.viewport, { tap: (point) => this.#tap(point), grab: (point) => this.#grab(point) });
    const tools = {
      fit: () => this.viewport.fit(),
      turn: () => this.viewport.turn(),
      ruler: () => this.#measure(!this.#isMeasuring),
    };
    document.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) {
        this.chooser.hidden = true;
        (tools[button.dataset.map] ?? (() => this.#measure(false)))();
      }
    });
    this.refresh();
  }

  refresh() {
    this.stage.querySelector("[data-map=ruler]")?.setAttribute("aria-pressed", this.#isMeasuring);
  }

  #measure(isOn) {
    this.#isMeasuring = isOn;
    this.#draw();
    this.refresh();
  }

  /** The reading stands above the finger, or below it at the top of the map. */
  #draw({ drawing = [], reading } = {}, finger = null) {
    this.sketch.replaceChildren(...drawing);
    this.reading.hidden = !reading;
    if (reading) {
      this.reading.textContent = reading.words;
      this.reading.classList.toggle("over", Boolean(reading.isWarning));
      const isHigh = finger[1] - this.stage.getBoundingClientRect().top < 80;
      float(this.reading, [finger[0] - this.reading.offsetWidth / 2, finger[1] + (isHigh ? 56 : -76)]);
    }
  }

  #tap(point) {
    const wasChoosing = !this.chooser.hidden;
    this.chooser.hidden = true;
    const pieces = within(this.svg.querySelectorAll("[data-piece]"), point);
    const at = this.viewport.toBoard(point);
    const onBoard = this.viewport.clamp(at);
    if (this.#isMeasuring) {
      this.#measure(false);
    } else if (pieces.length > 1) {
      offer(this.chooser, pieces, point);
    } else if (pieces.length || (!wasChoosing && apart(at, onBoard) === 0)) {
      this.send({ tap: pieces[0]?.dataset.piece, at: onBoard });
    }
  }

  #follower(point) {
    const { viewport, svg } = this;
    const start = viewport.toBoard(point);
    if (this.#isMeasuring) {
      return measuring(start);
    }
    const near = within(svg.querySelectorAll("[data-handle], [data-drag]"), point);
    const held = near.find((piece) => piece.matches(".picked")) ?? near[0];
    if (held?.dataset.handle) {
      const piece = held.closest("[data-piece]");
      return piece ? turning(piece) : steering(viewport, start, held);
    }
    const group = held?.matches(".picked") ? svg.querySelectorAll("[data-drag].picked") : [];
    return held && carrying(viewport, start, [...new Set([held, ...group])]);
  }

  #grab(point) {
    this.chooser.hidden = true;
    const follow = this.#follower(point);
    const cancel = () => this.#draw();
    let latest;
    return (
      follow && {
        move: (to) => {
          latest = follow(this.viewport.toBoard(to));
          this.#draw(latest, to);
        },
        drop: () => latest.gesture && this.send(latest.gesture).then(cancel),
        cancel,
      }
    );
  }
}
