// Runs the forms of the house rules page and the library's editors: marks the rows that have changed, and resets them.

import { restOn } from "../focus.js";
import { fetchRegions } from "../update-regions.js";
import "../steppers.js";
import { OutlinePad } from "./outline-pad.js";

const form = document.querySelector("[data-figures]");

const controlsIn = (element) => [...element.querySelectorAll("[data-standard]")];
const textOf = (control) => (control.type === "checkbox" ? String(control.checked) : control.value);

function fill(element, textFor) {
  for (const control of controlsIn(element).filter((each) => textOf(each) !== textFor(each))) {
    if (control.type === "checkbox") {
      control.checked = textFor(control) === "true";
    } else {
      control.value = textFor(control);
    }
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function markChanges(row) {
  const isChanged = controlsIn(row).some((control) => textOf(control) !== control.dataset.standard);
  row.classList.toggle("changed", isChanged);
  row.querySelector("[data-reset]").disabled = !isChanged;
  for (let fold = row.closest(".fold"); fold; fold = fold.parentElement.closest(".fold")) {
    const changed = fold.querySelectorAll(".changed").length;
    fold.querySelector(".tally").textContent = changed ? `${changed} changed` : "";
  }
}

form?.addEventListener("input", ({ target }) => {
  const row = target.closest(".setting");
  if (row) {
    markChanges(row);
  }
  if (form.dataset.sheet) {
    fetchRegions(form.dataset.sheet, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  }
});

form?.addEventListener("click", ({ target }) => {
  if (target.matches("[data-reset], [data-reset-all]")) {
    fill(target.closest(".setting") ?? form, (control) => control.dataset.standard);
  } else if (target.matches("[data-clear]")) {
    fill(target.closest(".setting"), () => "");
  } else if (target.dataset.fill) {
    fill(form.elements[target.dataset.fill].parentElement, () => target.value);
  }
});

// A tablet's Go key ends the typing of one value, and must not send the whole form.
form?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) {
    event.preventDefault();
    restOn(event.target.parentElement);
  }
});

for (const element of document.querySelectorAll(".outline-pad")) {
  new OutlinePad(element);
}
