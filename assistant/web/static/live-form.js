// A form whose sums the server does again at each change.

import { showRegions } from "./regions.js";
import "./steppers.js";

const form = document.querySelector("[data-live]");
let latest = 0;

async function refresh() {
  const asked = ++latest;
  const query = new URLSearchParams(new FormData(form));
  const response = await fetch(`${form.dataset.live}?${query}`);
  const html = await response.text();
  if (asked === latest) {
    showRegions(html);
  }
}

form.addEventListener("input", (event) => {
  if ("reloads" in event.target.dataset) {
    location.replace(`${location.pathname}?${new URLSearchParams(new FormData(form))}`);
  } else {
    refresh();
  }
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && "entersNext" in event.target.dataset) {
    event.preventDefault();
    form.requestSubmit(event.target.nextElementSibling);
  }
});
// The Back button and kept-inputs.js restore what was typed, but not the sums.
window.addEventListener("pageshow", () => {
  if (history.state?.entered || performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    refresh();
  }
});
