// Stores each tick with the game, so that it outlasts this page and every device sees it.

import { jsonPost, newRequestId, untilAnswered } from "../requests.js";

const list = document.querySelector("[data-screen]");
let sending = Promise.resolve();

list.addEventListener("change", ({ target }) => {
  const gesture = { tick: [target.dataset.tick, target.checked] };
  const tap = { request_id: newRequestId(), revision: 0, draft: {}, gesture };
  sending = sending.then(() => untilAnswered(list.dataset.screen, { ...jsonPost(tap), keepalive: true }));
});
