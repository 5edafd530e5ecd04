// What is entered inside [data-kept] outlasts a reload or the Back button, even if the game has moved on.

const holder = document.querySelector("[data-kept]");
const inputs = [...holder.querySelectorAll("input")];
const isTick = ({ type }) => type === "radio" || type === "checkbox";
const entered = { ...history.state?.entered };

/** A field is known by its name, or else by the words of its label, and never by its place on the page. */
const keyOf = (input) => input.name || input.closest("label").textContent.trim().replace(/\s+/g, " ");

for (const input of inputs.filter((each) => Object.hasOwn(entered, keyOf(each)))) {
  const value = entered[keyOf(input)];
  Object.assign(input, isTick(input) ? { checked: input.value === value } : { value });
}

holder.addEventListener("input", ({ target }) => {
  entered[keyOf(target)] = isTick(target) && !target.checked ? null : target.value;
  history.replaceState({ entered }, "");
});

document.addEventListener("formtaken", () => history.replaceState(null, ""));
