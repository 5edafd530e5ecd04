// Autosaves a form that edits a library item or house rules, until it is saved or discarded.

import { ELSEWHERE, UnsavedWork } from "./unsaved.js";

const KEEPS_OTHERS = " Saving them also keeps whatever another device has saved since.";
const BARE = /^[^a-z"″”'′]+$/i;

const form = document.getElementById("editor");
const notice = document.getElementById("unsaved");
const discard = notice.querySelector("button");
const opened = form.querySelector("[name=opened]").value;
const unit = form.querySelector("[name=unit]")?.value;

const unsaved = new UnsavedWork(JSON.parse(notice.dataset.unsaved), () => {
  if (unsaved.fault) {
    showNotice(`Your changes are kept only on this device. ${unsaved.fault}`);
  }
});

// A tick box may follow a hidden field of its name, so the last one counts. A radio button stands for its group.
const fields = new Map(
  [...form.querySelectorAll("input[name], select[name]")].map((each) => [each.name, each]),
);
const shown = new Map([...fields.keys()].map((name) => [name, read(name)]));
// For each changed field: its `value`, the `unit` of the device that it was typed on, and what it `was`.
const changes = new Map(Object.entries(unsaved.work?.changes ?? {}));

function read(name) {
  const field = fields.get(name);
  if (field.type === "radio") {
    return form.elements[name].value;
  }
  return field.type === "checkbox" ? field.checked : field.value;
}

function write(name, value) {
  const field = fields.get(name);
  if (field.type === "radio") {
    form.elements[name].value = value;
  } else {
    field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function showNotice(words) {
  notice.firstElementChild.textContent = words;
  notice.hidden = false;
}

function keep() {
  const name = fields.get(notice.dataset.nameField)?.value.trim() || notice.dataset.name;
  unsaved.keep(changes.size ? { opened, changes: Object.fromEntries(changes) } : null, name);
}

function forget() {
  changes.clear();
  keep();
  return unsaved.sent;
}

/** A bare length that was typed in the other unit is given that unit, so that it means the same here. */
function restore() {
  for (const [name, change] of changes) {
    const isForeign = change.unit !== unit && fields.get(name)?.closest(".length");
    const value = isForeign && BARE.test(change.value) ? `${change.value} ${change.unit}` : change.value;
    if (isForeign) {
      changes.set(name, { value, unit, was: shown.get(name) });
    }
    if (fields.has(name) && read(name) !== value) {
      write(name, value);
      showNotice(`Your unsaved changes are back.${unsaved.wasAskedFor ? KEEPS_OTHERS : ""}`);
      discard.hidden = false;
    }
  }
}

if (unsaved.work && unsaved.work.opened !== opened && !unsaved.wasAskedFor) {
  // The item has been changed since. The fields belong to the version that they were typed into.
  unsaved.reopen();
} else {
  if (unsaved.isElsewhere) {
    showNotice(ELSEWHERE);
  }
  restore();
  keep();
}

form.addEventListener("input", ({ target: { name } }) => {
  if (fields.has(name)) {
    const [value, was] = [read(name), changes.get(name)?.was ?? shown.get(name)];
    if (value === was) {
      changes.delete(name);
    } else {
      changes.set(name, { value, unit, was });
    }
    keep();
  }
});

discard.addEventListener("click", async () => {
  await forget();
  location.replace(location.pathname + location.search);
});

document.addEventListener("formtaken", ({ detail: { sent, waits } }) => {
  const others = [...form.querySelectorAll("[data-does-not-save]")];
  const isSaved = sent.has("opened") && !others.some(({ name }) => sent.has(name));
  waits.push(isSaved ? forget() : unsaved.sent);
});
