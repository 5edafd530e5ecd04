// Reads fingers and the mouse on the map as taps, drags, pans and pinches.

const SLOP_PX = 8;

const pointOf = (event) => [event.clientX, event.clientY];
const middle = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * `handlers` has `tap(point)` and `grab(point)`. The latter gives a drag, with move(point), drop() and cancel(),
 * or nothing if the map should pan. A map that can change under the finger has `press(point)` instead, which
 * notes what is there as the finger comes down, and gives the `tap()` and `grab()` for that.
 */
export function listenToPointers(viewport, handlers) {
  const { svg } = viewport;
  const down = new Map();
  let tapAt = null;
  let pressed = null;
  let drag = null;

  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    svg.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointOf(event));
    tapAt = down.size === 1 ? pointOf(event) : null;
    drag?.cancel();
    drag = null;
    pressed = (tapAt && handlers.press?.(tapAt)) ?? handlers;
  });

  svg.addEventListener("pointermove", (event) => {
    const [from, to] = [down.get(event.pointerId), pointOf(event)];
    if (!from || (tapAt && distance(tapAt, to) < SLOP_PX)) return;
    if (tapAt) {
      drag = pressed.grab(tapAt);
      tapAt = null;
    }
    const before = [...down.values()];
    down.set(event.pointerId, to);
    const after = [...down.values()];
    if (drag) {
      drag.move(to);
    } else if (down.size > 1) {
      viewport.panAndZoom(middle(before), middle(after), distance(...after) / (distance(...before) || 1));
    } else {
      viewport.panAndZoom(from, to);
    }
  });

  function lift(event) {
    if (!down.delete(event.pointerId)) return;
    if (event.type === "pointercancel") {
      drag?.cancel();
    } else if (tapAt) {
      pressed.tap(tapAt);
    } else {
      drag?.drop();
    }
    tapAt = null;
    drag = null;
  }
  svg.addEventListener("pointerup", lift);
  svg.addEventListener("pointercancel", lift);
  // Otherwise a quick drag becomes a fling that swallows the next tap, and a tap's click lands on the chooser.
  svg.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    viewport.panAndZoom(
      pointOf(event),
      pointOf(event),
      Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)),
    );
  });
}
