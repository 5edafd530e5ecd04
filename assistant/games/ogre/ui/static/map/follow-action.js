// Keeps the part of the table that matters in view, unless the player has chosen a view of their own.

// The view zooms in no further than this, in pixels to the inch.
const CLOSE_UP = 54;
// If the whole action would be smaller than this, the view keeps to its core.
const TOO_FAR = 12;
const MARGIN_PX = 34;
// A pan or zoom holds for the rest of the phase or task, and into the next one if it was this recent.
const RECENT_MS = 1500;

export class FollowAction {
  #shown = {};
  #isHeld = false;
  #pannedAt = -Infinity;
  #fingers = new Set();

  constructor(viewport) {
    this.viewport = viewport;
    const { svg } = viewport;
    svg.addEventListener("panned", ({ timeStamp }) => {
      this.#pannedAt = timeStamp;
      this.hold();
    });
    svg.addEventListener("pointerdown", ({ pointerId }) => this.#fingers.add(pointerId));
    for (const ending of ["pointerup", "pointercancel"]) {
      addEventListener(ending, ({ pointerId }) => this.#fingers.delete(pointerId) && this.update());
    }
    new ResizeObserver(() => this.update()).observe(svg);
  }

  hold() {
    this.#isHeld = true;
  }

  release() {
    [this.#isHeld, this.#shown] = [false, {}];
    this.update();
  }

  /** Call it after each redraw. Within one phase or task, the view moves only if the action has left it. */
  update() {
    const { viewport } = this;
    const { follows } = viewport.svg.querySelector("#pieces").dataset;
    const { width, height } = viewport.svg.getBoundingClientRect();
    if (!(follows && width) || this.#fingers.size) return;
    const { scene, step, corners, core } = JSON.parse(follows);
    const [before, room] = [this.#shown, `${width} ${height}`];
    this.#shown = { scene, step, room, isWhole: !corners };
    if (scene !== before.scene && performance.now() - this.#pannedAt > RECENT_MS) {
      this.#isHeld = false;
    }
    const isNew = scene !== before.scene || room !== before.room || (before.isWhole && step !== before.step);
    if (this.#isHeld || !(isNew || step !== before.step)) return;
    if (corners) {
      const span = Math.max(...corners[1].map((high, axis) => high - corners[0][axis]));
      const isTooFar = Math.min(width, height) / span < TOO_FAR;
      viewport.bringIntoView(
        ...((isTooFar && core) || corners),
        isNew || viewport.isFitted ? CLOSE_UP : 0,
        MARGIN_PX,
      );
    } else {
      viewport.fit();
    }
  }
}
