// The − and + buttons beside a number.

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (button) {
    const input = button.parentElement.querySelector("input");
    const stepped = (input.valueAsNumber || 0) + Number(button.dataset.step);
    input.value = Number(Math.min(Math.max(stepped, input.min), input.max).toFixed(2));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
