// Runs the form for catching up from paper, where each tap on a town block gives it the next condition.

import { restOn } from "../focus.js";
import "../remember-inputs.js";
import "../steppers.js";

const NEXT = { standing: "rubble", rubble: "damaged", damaged: "standing" };

for (const button of document.querySelectorAll("[data-cycle]")) {
  const input = button.querySelector("input");
  const show = () => {
    button.dataset.cycle = input.value;
    button.setAttribute("aria-label", `${button.dataset.name}: ${input.value}`);
  };
  show();
  button.addEventListener("click", () => {
    input.value = NEXT[input.value];
    show();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// The return key ends a number. It would otherwise send the form half filled in.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.dataset.box) {
    event.preventDefault();
    restOn(event.target.parentElement);
  }
});
