// The table being edited, with its undo history, as this device keeps it between visits.

const MOST_STEPS = 200;
const STEPS_STORED = 20;

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const storageKey = () => `table:${location.pathname}`;

export class Kept {
  /** `opened` has the table as the server last saved it, its id and version if it has them, and the first view. */
  constructor(opened) {
    Object.assign(this, opened, { saved: opened.table, past: [], future: [], waiting: [], typing: null });
    try {
      const stored = JSON.parse(localStorage.getItem(storageKey()));
      Object.assign(this, stored);
      this.isRestored = Boolean(stored?.table);
    } catch {
      // What cannot be read cannot be restored.
    }
  }

  get isChanged() {
    return !isSame(this.table, this.saved);
  }

  /** Takes the server's answer. If it changes the table, that is one step to undo. */
  advance({ table, view }) {
    if (!isSame(table, this.table)) {
      this.past = [...this.past, { table: this.table, view: this.view }].slice(-MOST_STEPS);
      this.future = [];
    }
    Object.assign(this, { table, view });
  }

  /** `from` and `to` are "past" and "future", or the other way about. Of the view, only the keys `undone` follow. */
  travel(from, to, undone) {
    const step = this[from].pop();
    if (step) {
      this[to].push({ table: this.table, view: this.view });
      const recalled = Object.fromEntries(undone.map((key) => [key, step.view[key]]));
      Object.assign(this, { table: step.table, view: { ...this.view, ...recalled } });
    }
  }

  markSaved({ id, version }, address) {
    localStorage.removeItem(storageKey());
    Object.assign(this, { id, version, saved: this.table });
    history.replaceState(null, "", `${address}/${encodeURIComponent(id)}`);
  }

  /** A table with no changes is not stored, so that it opens as another device may have left it. */
  store() {
    const { table, version, view, waiting, typing } = this;
    const base = { view, waiting, typing, ...(this.isChanged && { table, version }) };
    const steps = { past: this.past.slice(-STEPS_STORED), future: this.future.slice(-STEPS_STORED) };
    this.isStored = [{ ...base, ...(this.isChanged && steps) }, base].some((stored) => {
      try {
        localStorage.setItem(storageKey(), JSON.stringify(stored));
        return true;
      } catch {
        return false;
      }
    });
  }
}
