// The home page: a chosen file is imported at once, and a double tap sends a form only once.

const DOUBLE_TAP_MS = 350;
let lastSent = Number.NEGATIVE_INFINITY;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - lastSent < DOUBLE_TAP_MS) {
    event.preventDefault();
  } else {
    lastSent = event.timeStamp;
  }
});

const chooser = document.querySelector("input[type=file]");
chooser.addEventListener("change", () => {
  if (chooser.files.length > 0) {
    chooser.form.submit();
  }
});
