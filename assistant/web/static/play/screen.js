// The play screen of any game: shows what the server sends, and says how the connection stands.

import { showRegions } from "../regions.js";
import { fetchAdvice } from "./advice.js";
import { listenToControls } from "./controls.js";
import { listenToKeyboard } from "./keypad.js";
import { Link } from "./link.js";
import { teach } from "./teaching.js";

const screen = document.querySelector(".screen");
const dialog = document.querySelector("dialog");
const status = document.getElementById("link");

function complain(message) {
  (dialog.open ? dialog : screen).querySelector(".notice").textContent = message;
}

const nextRoll = () => document.querySelector("[data-follow]");

function show({ html, draft }) {
  const followed = nextRoll()?.dataset.follow;
  showRegions(html);
  teach();
  if (draft.dialog && !dialog.open) {
    dialog.showModal();
  } else if (!draft.dialog) {
    dialog.close();
  }
  if (followed && nextRoll() && nextRoll().dataset.follow !== followed) {
    nextRoll().scrollIntoView({ block: "nearest" });
  }
}

function connected(isConnected) {
  status.textContent = isConnected ? "Saved" : "No connection";
  status.classList.toggle("cut-off", !isConnected);
  complain(isConnected ? "" : "No connection to Kaiju Table. Play goes on from here once it is back.");
}

/** Plain HTTP has no wake lock, so there a first game’s tips say what to do instead. */
function stayAwake() {
  if (navigator.wakeLock) {
    const ask = () => document.hidden || navigator.wakeLock.request("screen").catch(() => {});
    document.addEventListener("visibilitychange", ask);
    ask();
  }
}

/** The server plays on a little at a time. A tap that gets in first is answered without this mark. */
function carryOn(link) {
  const asked = () => document.querySelector("[data-carry-on]")?.dataset.carryOn;
  const gesture = asked();
  if (gesture) {
    link.send(JSON.parse(gesture), () => asked() === gesture);
  }
}

/** A browser may keep a page as it was left, and Back would show it to the next player on a shared tablet. */
function leaveNoSecrets() {
  if (document.querySelector(".seating")) {
    addEventListener("pagehide", () => document.body.replaceChildren());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }
}

/** `afterShowing` gets the draft each time that the screen has changed. */
export function openScreen(afterShowing) {
  const link = new Link(screen.dataset.game, JSON.parse(screen.dataset.kept), {
    show(reply) {
      show(reply);
      sessionStorage[screen.dataset.game] = JSON.stringify(reply.draft);
      afterShowing(reply.draft);
      fetchAdvice(link);
      carryOn(link);
    },
    complain,
    connected,
    busy: (isBusy) => screen.setAttribute("aria-busy", isBusy),
  });
  teach();
  listenToControls(link);
  listenToKeyboard(link);
  dialog.addEventListener("close", () => link.draft.dialog && link.send({ set: { dialog: null } }));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  screen.setAttribute("aria-busy", false);
  stayAwake();
  leaveNoSecrets();
  fetchAdvice(link);
  // A reload keeps what was half built, entered dice above all.
  const kept = JSON.parse(sessionStorage[screen.dataset.game] ?? "null");
  if (kept) {
    link.resume({ ...kept, dialog: null });
  }
  return link;
}
