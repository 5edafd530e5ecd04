// Catching up from paper: each tap on a block gives it the next condition.

import "../steppers.js";

const NEXT = { standing: "rubble", rubble: "damaged", damaged: "standing" };

for (const button of document.querySelectorAll("[data-cycle]")) {
  button.addEventListener("click", () => {
    const condition = NEXT[button.dataset.cycle];
    button.dataset.cycle = condition;
    button.querySelector("input").value = condition;
    button.setAttribute("aria-label", `${button.dataset.name}: ${condition}`);
  });
}
