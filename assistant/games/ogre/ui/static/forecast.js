// Follows work that runs on the laptop, and shows the page afresh when it is done.

import { say } from "../announce.js";
import "../steppers.js";

const POLL_MS = 300;
const watched = document.querySelector("[data-progress]");
let isLeaving = false;

async function follow() {
  const words = watched.querySelector("[data-words]");
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (document.hidden || isLeaving) {
      continue;
    }
    const now = await fetch(watched.dataset.progress)
      .then((reply) => (reply.ok ? reply.json() : { is_done: true }))
      .catch(() => ({ words: "The laptop cannot be reached. Still trying…" }));
    if (now.is_done && !isLeaving) {
      location.reload();
      return;
    }
    if (!("share" in now) && now.words !== words.textContent) {
      say(now.words ?? "");
    }
    words.textContent = now.words ?? words.textContent;
    if ("share" in now) {
      watched.querySelector("progress").value = now.share;
    }
  }
}

document.addEventListener("change", ({ target }) => {
  if ("reloads" in target.dataset) {
    target.form.submit();
  }
});

document.addEventListener("submit", () => {
  isLeaving = true;
});

window.addEventListener("pageshow", () => {
  isLeaving = false;
});

if (watched) {
  follow();
}
