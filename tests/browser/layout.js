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
  for (const control of top.querySelectorAll(
    "button, .button, select, input:not([type]), .record input, .which-sheet",
  )) {
    // The boxes of a record sheet may be small, since its keys do the same job.
    if (!control.checkVisibility() || control.closest(".boxes")) continue;
    const { width, height, bottom, right } = control.getBoundingClientRect();
    if (Math.min(width, height) < 47.9) faults.push(`too small: ${named(control)}`);
    if (control.scrollWidth > control.clientWidth + 2 && !control.matches("input")) {
      faults.push(`words overflow: ${named(control)}`);
    }
    const frame = control.closest("dialog, .action, .sheet, .stage");
    if (!frame || frame.matches("dialog") || control.closest("table")) continue;
    const panel = frame.getBoundingClientRect();
    const scrolls =
      getComputedStyle(frame).overflowY === "auto" ||
      control.closest(".action-body, .sheets, .tally-view, .checklist, .roster, .own-board, .chooser");
    const slides = getComputedStyle(control.closest(".options") ?? page).overflowX === "auto";
    if ((right > panel.right + 2 && !slides) || (bottom > panel.bottom && !scrolls)) {
      faults.push(`cut off: ${named(control)}`);
    }
  }
  return faults;
};
