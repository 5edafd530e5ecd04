// Stores each tick with the game, so that it outlasts this page and every device sees it.

import { newRequestId, untilAnswered } from "../asking.js";

const list = document.querySelector("[data-screen]");
let sending = Promise.resolve();

list.addEventListener("change", ({ target }) => {
  const gesture = { tick: [target.dataset.tick, target.checked] };
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ request_id: newRequestId(), revision: 0, draft: {}, gesture }),
    keepalive: true,
  };
  sending = sending.then(() => untilAnswered(list.dataset.screen, request, () => {}));
});
