// Plain forms: a chosen file is imported at once, and a double tap sends a form only once.

import { isDoubleTap } from "./double-tap.js";

document.addEventListener("submit", (event) => {
  if (isDoubleTap(event, event.submitter)) {
    event.preventDefault();
  }
});

document.querySelector("input[type=file]")?.addEventListener("change", ({ target }) => {
  if (target.files.length > 0) {
    target.form.submit();
  }
});
