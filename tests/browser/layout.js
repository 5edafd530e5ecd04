// Lists the faults in the layout of a page. With `mustFit`, a play screen may not scroll.
(mustFit) => {
  const page = document.documentElement;
  const faults = [];
  const named = (element) =>
    `${element.textContent.trim().slice(0, 30)} (${element.className || element.localName})`;
  if (page.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (mustFit && document.querySelector(".screen") && page.scrollHeight > innerHeight) {
    faults.push("the page scrolls");
  }
  const top = document.querySelector("dialog[open]") ?? document.body;
  for (const control of top.querySelectorAll("button, .button, select, input:not([type])")) {
    // The boxes of a record sheet may be small, since its keys do the same job.
    if (!control.checkVisibility() || control.closest(".boxes")) continue;
    const { width, height, bottom, right } = control.getBoundingClientRect();
    if (Math.min(width, height) < 47.9) faults.push(`too small: ${named(control)}`);
    if (control.scrollWidth > control.clientWidth + 2 && !control.matches(".edit, input")) {
      faults.push(`words overflow: ${named(control)}`);
    }
    const frame = control.closest(".action, .sheet, .stage");
    const panel = frame?.getBoundingClientRect();
    const scrolls =
      (frame && getComputedStyle(frame).overflowY === "auto") ||
      control.closest(".action-body, .sheets, .checklist, .roster, .own-board");
    const isOutside = panel && (right > panel.right || (bottom > panel.bottom && !scrolls));
    if (isOutside && !control.closest(".town-grid, table")) faults.push(`cut off: ${named(control)}`);
  }
  return faults;
};
