// Types on the keypad for lengths, by touch or from a hardware keyboard. The server reads what was typed.

import { restOn } from "../focus.js";

// The server acts on these keys. The page handles all others, and sends it the result.
const COMMANDS = new Set(["Enter", "Escape", "A", "B"]);
const NAMED = new Set(["Enter", "Escape", "Backspace", "Delete", "ArrowUp", "ArrowDown"]);

const keypad = () => document.querySelector("[data-keypad]");
const isOpen = () => keypad() && !document.querySelector("dialog[open]");

/** Gives the keypad's state after a key, which is a key's name or some text. Too much text is ignored. */
function afterKey({ typed = ["", ""], active = 0, ...rest }, key) {
  const state = { ...rest, typed: [...typed], active, shows_faults: false };
  const text = typed[active];
  if (["ArrowUp", "ArrowDown"].includes(key) || (key === "Backspace" && !text)) {
    state.active = Number(key === "ArrowDown" && !rest.is_range);
  } else if (key === "Backspace") {
    state.typed[active] = text.replace(/( cm| in|.)$/u, "");
  } else if (key === "Delete") {
    state.typed[active] = "";
  } else if ((text + key).length <= Number(keypad().dataset.keypad) && !/\p{C}/u.test(key)) {
    state.typed[active] = text + key;
  }
  return state;
}

/** Shows the server's state with the unanswered keys, as far as the first whose result only it knows. */
function show(connection, unanswered) {
  let state = connection.draft.keypad;
  if (!(state && keypad())) return;
  for (const key of unanswered) {
    if (COMMANDS.has(key)) break;
    state = afterKey(state, key);
  }
  document.querySelectorAll(".entry").forEach((entry, index) => {
    entry.querySelector("bdi").textContent = state.typed?.[index] ?? "";
    entry.classList.toggle("active", index === (state.active ?? 0));
  });
}

/** Scrolls to the keypad when it opens, since with large text it is below the map and out of sight. */
function revealWhenOpened() {
  let wasOpen = false;
  new MutationObserver(() => {
    if (!wasOpen) keypad()?.scrollIntoView({ block: "nearest" });
    wasOpen = Boolean(keypad());
  }).observe(document.querySelector(".screen"), { attributeFilter: ["aria-busy"] });
}

export function listenToKeyboard(connection) {
  revealWhenOpened();
  const unanswered = [];
  async function press(key) {
    const gesture = () =>
      keypad() && (COMMANDS.has(key) ? { key } : { set: { keypad: afterKey(connection.draft.keypad, key) } });
    unanswered.push(key);
    show(connection, unanswered);
    await connection.send(gesture(), gesture);
    unanswered.shift();
    show(connection, unanswered);
  }
  document.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-press]")?.dataset.press;
    if (key) press(key);
  });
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
      press(COMMANDS.has(key.toUpperCase()) ? key.toUpperCase() : key);
    }
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text").trim();
    if (text && isOpen() && !(COMMANDS.has(text) || NAMED.has(text))) press(text);
  });
}
