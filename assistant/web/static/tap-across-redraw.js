// Makes a tap go to the control that the finger came down on, even if the page is redrawn before it lifts.

const CONTROLS = "button, a[href], input, select, textarea, summary, label";

let press = null;

export function noteRedraw() {
  if (press) {
    press.isRedrawn = true;
  }
}

/** If the finger is on a control that `isOutdated`, lifting it calls `instead`, and taps nothing. */
export function cancelPress(isOutdated, instead) {
  if (press?.control && isOutdated(press.control)) {
    press.instead = instead;
  }
}

function redirect(event) {
  // A click made by a key or by a script has no press.
  if (!(press && event.isTrusted && event.detail)) return;
  const { control, isRedrawn, instead } = press;
  press = null;
  if (instead || (isRedrawn && event.target.closest(CONTROLS) !== control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (instead) {
      instead();
    } else if (control?.isConnected && !control.disabled) {
      control.dispatchEvent(new MouseEvent("click", event));
    }
  }
}

const begin = ({ target }) => {
  press = { control: target.closest(CONTROLS) };
};
addEventListener("pointerdown", begin, true);
addEventListener("click", redirect, true);
for (const ending of ["pointercancel", "keydown"]) {
  addEventListener(ending, () => {
    press = null;
  });
}
