// The home page: a chosen file is imported at once, and a double tap sends a form only once.

import { isDoubleTap } from "./double-tap.js";

document.addEventListener("submit", (event) => {
  if (isDoubleTap(event, event.submitter)) {
    event.preventDefault();
  }
});

const chooser = document.querySelector("input[type=file]");
chooser.addEventListener("change", () => {
  if (chooser.files.length > 0) {
    chooser.form.submit();
  }
});
