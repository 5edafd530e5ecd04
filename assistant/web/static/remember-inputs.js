// Restores what was entered in the fields inside [data-kept] after a reload or the Back button.

const holder = document.querySelector("[data-kept]");
const isTick = ({ type }) => type === "radio" || type === "checkbox";
const entered = { ...history.state?.entered };

for (const input of holder.querySelectorAll("input, select")) {
  if (Object.hasOwn(entered, input.name)) {
    const value = entered[input.name];
    Object.assign(input, isTick(input) ? { checked: input.value === value } : { value });
    input.closest("details")?.setAttribute("open", "");
  }
}

holder.addEventListener("input", ({ target }) => {
  entered[target.name] = isTick(target) && !target.checked ? null : target.value;
  history.replaceState({ entered }, "");
});

document.addEventListener("formtaken", () => history.replaceState(null, ""));
