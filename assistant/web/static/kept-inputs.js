// What is entered inside [data-kept] outlasts a reload, for as long as that attribute stays the same.

const holder = document.querySelector("[data-kept]");
const { kept } = holder.dataset;
const inputs = [...holder.querySelectorAll("input")];
const settingOf = ({ type }) => (type === "radio" || type === "checkbox" ? "checked" : "value");

if (history.state?.kept === kept && history.state.settings.length === inputs.length) {
  inputs.forEach((input, index) => {
    input[settingOf(input)] = history.state.settings[index];
  });
}

holder.addEventListener("input", () => {
  history.replaceState({ kept, settings: inputs.map((input) => input[settingOf(input)]) }, "");
});
