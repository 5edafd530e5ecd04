// The code that the two photo pages share: their buttons, their requests, and the pins on a picture.

import { middleOf } from "../../map/cursor.js";
import { Viewport } from "../../map/viewport.js";
import { post as send } from "./send.js";

const ZOOM = 1.6;
export const REACH_PX = 32;

export const screen = document.querySelector(".photo-screen");
export const notice = document.getElementById("notice");
export const button = (name) => screen.querySelector(`[data-do=${name}]`);

/** Runs a job unless one is running, and shows what it throws. */
export async function attempt(job) {
  if (screen.getAttribute("aria-busy") === "true") return;
  screen.setAttribute("aria-busy", true);
  notice.textContent = "";
  try {
    await job();
  } catch (error) {
    notice.textContent = error.message;
    notice.scrollIntoView({ block: "nearest" });
  } finally {
    document.getElementById("status").textContent = "";
    screen.setAttribute("aria-busy", false);
  }
}

const showStatus = (words) => document.getElementById("status").replaceChildren(words);

export const post = (address, body, words = "Saving…") => send(address, body, showStatus, words);

export function bindActions(actions) {
  for (const [name, action] of Object.entries(actions)) {
    button(name)?.addEventListener("click", () => attempt(action));
  }
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  screen.setAttribute("aria-busy", false);
}

export function viewportOf(stage) {
  const viewport = new Viewport(stage.querySelector(".map"), stage.querySelector(".views"));
  const zoom = (factor) => viewport.panAndZoom(middleOf(stage), middleOf(stage), factor);
  const tools = {
    in: () => zoom(ZOOM),
    out: () => zoom(1 / ZOOM),
    fit: () => viewport.fit(),
    turn: () => viewport.turn(),
  };
  for (const tool of stage.querySelectorAll("[data-view]")) {
    tool.addEventListener("click", tools[tool.dataset.view]);
  }
  return viewport;
}

export function pinAt(pin, point) {
  pin.toggleAttribute("hidden", !point);
  pin.setAttribute("transform", `translate(${point ?? [0, 0]})`);
}

/** Makes a drag that moves a point at half the finger's pace, so that it is set finely and is not hidden. */
export function fineDrag(viewport, point, put, keys) {
  let start;
  return {
    move: (finger) => {
      const at = viewport.toBoard(finger);
      start ??= at;
      put(point.map((length, axis) => length + (at[axis] - start[axis]) / (keys ? 1 : 2)));
    },
    drop: () => {},
    cancel: () => put(point),
  };
}
