// Opens the dialogs that are in the page already, such as the menu and the number pad, with no request.

import { showNotice } from "./status.js";

const PLACEHOLDER = "?";
const MAX_DIGITS = 4;

const pad = document.getElementById("number-pad");
let padGesture = null;

export const closePopup = () => document.querySelector(".popup[open]")?.close();

function open(popup) {
  closePopup();
  popup.querySelector(".notice").replaceChildren();
  popup.showModal();
}

/** Closes the popup that a form was sent from, unless the game has refused it. */
export function afterPopupForm(form) {
  const refusal = document.querySelector(".last .notice").textContent;
  if (refusal) {
    showNotice(refusal);
  } else {
    form.reset();
    closePopup();
  }
}

/** A button with `data-pad` holds a gesture, in which the typed number takes the place of each "?". */
function openPad({ dataset }) {
  padGesture = dataset.pad;
  pad.querySelector("h2").textContent = dataset.asks;
  pad.querySelector("output").value = "";
  open(pad);
}

function press(key, connection) {
  const shown = pad.querySelector("output");
  if (key === "Backspace") {
    shown.value = shown.value.slice(0, -1);
  } else if (key !== "Enter") {
    shown.value = (shown.value + key).slice(0, MAX_DIGITS);
  } else if (shown.value) {
    const number = Number(shown.value);
    pad.close();
    connection.send(JSON.parse(padGesture, (_, value) => (value === PLACEHOLDER ? number : value)));
  }
}

export function listenToPopups(connection) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const { popup, digit } = button?.dataset ?? {};
    if (popup) {
      open(document.getElementById(popup));
    } else if (button?.dataset.pad) {
      openPad(button);
    } else if (digit) {
      press(digit, connection);
    } else if (target.matches(".popup") || button?.matches("[data-closes]")) {
      closePopup();
    }
  });
  pad.addEventListener("keydown", (event) => {
    const isOnButton = event.key === "Enter" && event.target.matches("button");
    if (/^(\d|Enter|Backspace)$/.test(event.key) && !isOnButton) {
      event.preventDefault();
      pad.querySelector("output").focus();
      press(event.key, connection);
    }
  });
}
