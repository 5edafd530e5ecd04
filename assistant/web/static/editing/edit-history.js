// Holds the table or map being edited, with its undo history, and stores it as unsaved work.

import { readStored, UnsavedWork } from "./unsaved.js";

const MAX_STEPS = 200;
const STEPS_STORED = 20;

export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The first release kept unsaved work only in the browser, under this key. */
const firstReleaseKey = () => `table:${location.pathname}`;

export class EditHistory {
  past = [];
  future = [];
  waiting = [];
  typing = null;
  /** The table and view that are on the screen, which may be some edits behind. */
  shown = null;

  /** `opened` has the table as the server last saved it, its id and version if it has them, and the first view. */
  constructor(opened, unsaved, onChange) {
    this.unsaved = new UnsavedWork(unsaved, onChange);
    const { work, local } = this.unsaved;
    const old = work ? null : readStored(firstReleaseKey());
    Object.assign(this, opened, { saved: opened.table }, local, work, old?.table && old);
    this.isRestored = Boolean(work ?? old?.table);
    if (old?.table && old.version !== opened.version) {
      this.saved = null;
    }
    if (!this.isRestored && "selected" in this.view) {
      // Another device may have changed the table since, so the same place may hold something else.
      this.view = { ...this.view, selected: null };
    }
    this.opened = opened;
  }

  get isChanged() {
    return !isSame(this.table, this.saved);
  }

  /** Takes the server's answer. If it changes the table, that is one step to undo. */
  advance({ table, view }) {
    if (!isSame(table, this.table)) {
      this.past = [...this.past, this.#step].slice(-MAX_STEPS);
      this.future = [];
    }
    Object.assign(this, { table, view });
  }

  get #step() {
    return { table: this.table, view: this.view };
  }

  /** Moves one step between the lists "past" and "future". Of the view, only the keys in `undone` change. */
  undoOrRedo(from, to, undone) {
    const step = this[from].pop();
    if (step) {
      this[to].push(this.#step);
      const recalled = Object.fromEntries(undone.map((key) => [key, step.view[key]]));
      this.#switchTo(step.table, recalled);
    }
  }

  /** Goes back to the table as it was last saved. That too can be undone. */
  discard(afresh) {
    const step = this.#step;
    if (!this.saved) {
      Object.assign(this, { saved: this.opened.table, version: this.opened.version });
    }
    if (this.isChanged) {
      Object.assign(this, { past: [...this.past, step], future: [] });
    }
    this.#switchTo(this.saved, afresh);
  }

  /** Shows another version of the table, keeping the same side selected even if the sides are reordered. */
  #switchTo(table, changes) {
    const id = this.table.sides?.[this.view.side]?.id;
    const side = id && {
      side: Math.max(
        table.sides.findIndex((each) => each.id === id),
        0,
      ),
    };
    Object.assign(this, { table, view: { ...this.view, ...side, ...changes } });
  }

  /** Records a save. A reply with a `table` has merged another device's changes, so undo is cleared. */
  markSaved({ id, version, table }, address, afresh) {
    if (table) {
      this.#switchTo(table, afresh);
      Object.assign(this, { past: [], future: [] });
    }
    Object.assign(this, { id, version, saved: this.table, opened: { table: this.table, version } });
    this.unsaved.keep(null, "");
    history.replaceState(null, "", `${address}/${encodeURIComponent(id)}`);
  }

  /** Stores the unsaved work. An unchanged table is not stored, so it opens as another device left it. */
  store() {
    const { table, saved, id, version, view, waiting, typing } = this;
    const work = this.isChanged || typing ? { table, saved, id, version, view, typing } : null;
    const local = { view, waiting, shown: waiting.length || typing ? this.shown : null };
    const steps = { past: this.past.slice(-STEPS_STORED), future: this.future.slice(-STEPS_STORED) };
    this.unsaved.keep(work, table.title, [{ ...local, ...(work && steps) }, local]);
    localStorage.removeItem(firstReleaseKey());
  }
}
