// Turns taps on buttons, choices and forms into gestures. The server wrote what each one means.

import { isDoubleTap } from "../double-tap.js";
import { typedIn } from "../steppers.js";

const BUTTONS = "[data-act], [data-tap], [data-answer]";

function gestureOf(button) {
  const { act, tap, answer } = button.dataset;
  if (answer) {
    return { do: JSON.parse(button.closest("[data-command]").dataset.command), ...JSON.parse(answer) };
  }
  return act ? JSON.parse(act) : { tap };
}

function isOffered(gesture) {
  const wanted = JSON.stringify(gesture);
  return [...document.querySelectorAll(BUTTONS)].some(
    (button) => !button.disabled && JSON.stringify(gestureOf(button)) === wanted,
  );
}

function fieldValue(field) {
  if (field.type === "checkbox") {
    return field.checked;
  }
  if (field.dataset.box) {
    return typedIn(field);
  }
  return field.nodeName === "SELECT" ? JSON.parse(field.value) : field.value;
}

/** Builds a form's command from its fields. A field named `labels.H1` fills `command.labels.H1`. */
function commandOf(form) {
  const command = JSON.parse(form.dataset.do);
  for (const field of form.querySelectorAll("[name]")) {
    const [name, ...key] = field.name.split(".");
    command[name] = key.length ? { ...command[name], [key.join(".")]: fieldValue(field) } : fieldValue(field);
  }
  return command;
}

/** Resets a field to what the server last sent, after the server has not taken a change to it. */
function showAsSent(field) {
  for (const option of field.options ?? []) {
    option.selected = option.defaultSelected;
  }
  if (field.nodeName === "INPUT") {
    Object.assign(field, { checked: field.defaultChecked, value: field.defaultValue });
  }
}

export function listenToControls(connection) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest(BUTTONS);
    const gesture = button && gestureOf(button);
    if (gesture && !gesture.do) {
      connection.send(gesture);
    } else if (gesture && !isDoubleTap(event, button)) {
      connection.send(gesture, () => isOffered(gesture));
    }
  });
  document.addEventListener("change", async ({ target }) => {
    const { put } = target.dataset;
    if (put && !(await connection.send({ put: [...JSON.parse(put), fieldValue(target)] }))) {
      showAsSent(target);
    }
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.dataset.do) return;
    event.preventDefault();
    connection.send({ do: commandOf(form) }, () => form.isConnected);
  });
}
