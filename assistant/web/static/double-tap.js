// Request ids cannot stop a double tap, so the page does.

const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 24;
let last = { timeStamp: Number.NEGATIVE_INFINITY };

/** The first tap may already have changed the button, so the same spot counts as the same button. */
export function isDoubleTap({ timeStamp, clientX, clientY }, button) {
  const isSame =
    button === last.button || Math.hypot(clientX - last.clientX, clientY - last.clientY) < SAME_SPOT_PX;
  if (isSame && timeStamp - last.timeStamp < DOUBLE_TAP_MS) {
    return true;
  }
  last = { timeStamp, clientX, clientY, button };
  return false;
}
