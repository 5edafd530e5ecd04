// Detects double taps. Each tap gets its own request id, so the server could not tell them from two taps.

const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 24;
// The first tap may have opened this page.
let last = JSON.parse(sessionStorage.lastTap ?? '{"time": 0}');

/** Tells whether a tap repeats the last. The same spot counts, as the first tap may have changed the button. */
export function isDoubleTap({ timeStamp, clientX, clientY }, button) {
  const time = performance.timeOrigin + timeStamp;
  // A click made with the keyboard has no position.
  const away = clientX || clientY ? Math.hypot(clientX - last.clientX, clientY - last.clientY) : Infinity;
  const isSame = button === last.button || away < SAME_SPOT_PX;
  if (isSame && Math.abs(time - last.time) < DOUBLE_TAP_MS) return true;
  last = { time, clientX, clientY, button };
  sessionStorage.lastTap = JSON.stringify({ time, clientX, clientY });
  return false;
}
