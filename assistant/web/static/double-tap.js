// Request ids cannot stop a double tap, so the page does.

const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 24;
// The first tap may have opened this page.
let last = JSON.parse(sessionStorage.lastTap ?? '{"time": 0}');

/** The first tap may already have changed the button, so the same spot counts as the same button. */
export function isDoubleTap({ timeStamp, clientX, clientY }, button) {
  const time = performance.timeOrigin + timeStamp;
  // A click made by a key is at no spot.
  const away = clientX || clientY ? Math.hypot(clientX - last.clientX, clientY - last.clientY) : Infinity;
  const isSame = button === last.button || away < SAME_SPOT_PX;
  if (isSame && Math.abs(time - last.time) < DOUBLE_TAP_MS) return true;
  last = { time, clientX, clientY, button };
  sessionStorage.lastTap = JSON.stringify({ time, clientX, clientY });
  return false;
}
