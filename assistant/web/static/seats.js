// Keeps the seats page current, so that a device sees when it has been let in.

import { ask } from "./asking.js";
import { isSending } from "./forms.js";

const { game, revision } = document.querySelector("#seats").dataset;
const isBeingFilledIn = () =>
  [...document.querySelectorAll("input:not([type=hidden])")].some((field) => field.value) ||
  document.querySelector("details[open]");
const isInUse = () => document.hidden || isSending() || isBeingFilledIn();

async function check() {
  const reply = isInUse() ? null : await ask(`/games/${game}/revision`);
  if (reply && reply.revision !== Number(revision) && !isInUse()) {
    location.replace(`/games/${game}/seats`);
  } else {
    setTimeout(check, 500);
  }
}

check();
