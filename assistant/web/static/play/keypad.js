// While a keypad is on the screen, a hardware keyboard presses its keys. The server reads what was typed.

import { restOn } from "../focus.js";

const NAMED = new Set(["Enter", "Escape", "Backspace", "Delete", "ArrowUp", "ArrowDown"]);
const MAX_PASTED = 200;

const isOpen = () => document.querySelector("[data-keypad]") && !document.querySelector("dialog[open]");

/** Scrolls to the keypad when it opens, since on a phone it is below the map and out of sight. */
function revealWhenOpened() {
  let wasOpen = false;
  new MutationObserver(() => {
    const keypad = document.querySelector("[data-keypad]");
    if (keypad && !wasOpen) {
      keypad.scrollIntoView({ block: "nearest" });
    }
    wasOpen = Boolean(keypad);
  }).observe(document.querySelector(".screen"), { attributeFilter: ["aria-busy"] });
}

export function listenToKeyboard(connection) {
  revealWhenOpened();
  // After Tab, the keys that work a control are left to the control that it reached.
  let hasTabbed = false;
  document.addEventListener("pointerdown", () => {
    hasTabbed = false;
  });
  document.addEventListener("keydown", (event) => {
    const { key } = event;
    hasTabbed ||= key === "Tab";
    const isForControl = hasTabbed && ["Enter", " ", "ArrowUp", "ArrowDown"].includes(key);
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    if (isOpen() && (key.length === 1 || NAMED.has(key)) && !isForControl && !isShortcut) {
      event.preventDefault();
      // Letting go of the space bar would press the button that was last tapped.
      restOn(document.getElementById("action"));
      hasTabbed = false;
      connection.send({ key });
    }
  });
  document.addEventListener("paste", (event) => {
    const key = event.clipboardData.getData("text").trim().slice(0, MAX_PASTED);
    if (key && isOpen()) {
      connection.send({ key });
    }
  });
}
