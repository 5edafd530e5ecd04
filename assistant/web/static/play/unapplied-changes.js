// Warns once before a dialog is left with changes in its forms that have not been applied.

export function guardUnappliedChanges(dialog, showNotice) {
  let changed = null;

  function isWayOut(target) {
    const button = target.closest("button");
    const { act, step } = button?.dataset ?? {};
    if (act) {
      return button.matches(".dialog-head *") || "do" in JSON.parse(act);
    }
    return target === dialog || (button?.form && button.form !== changed && !step);
  }

  function warn(event) {
    const submitter = changed?.isConnected && changed.querySelector("button:not([type=button])");
    if (submitter) {
      event.preventDefault();
      event.stopImmediatePropagation();
      showNotice(
        `Not applied yet. Tap “${submitter.textContent.trim()}” to keep your changes, or leave to drop them.`,
      );
    }
    changed = null;
  }

  dialog.addEventListener("input", ({ target }) => {
    changed = target.closest("form[data-do]");
  });
  dialog.addEventListener("submit", () => {
    changed = null;
  });
  dialog.addEventListener("click", (event) => isWayOut(event.target) && warn(event), true);
  dialog.addEventListener("cancel", warn);
}
