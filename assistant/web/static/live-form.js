// Has the server work out a form's totals again each time that a field changes.

import { fetchRegions } from "./update-regions.js";
import "./steppers.js";

const form = document.querySelector("[data-live]");
const refresh = () => fetchRegions(`${form.dataset.live}?${new URLSearchParams(new FormData(form))}`);

form.addEventListener("input", (event) => {
  if ("reloads" in event.target.dataset) {
    const section = event.target.closest("section[id]");
    const query = new URLSearchParams(new FormData(form));
    location.replace(`${location.pathname}?${query}${section ? `#${section.id}` : ""}`);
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
// The Back button and remember-inputs.js restore what was typed, but not the sums.
window.addEventListener("pageshow", () => {
  if (history.state?.entered || performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    refresh();
  }
});
