// A tap changes the question's address, and the server draws the question and its answer afresh.

import { showRegions } from "../regions.js";
import "../steppers.js";

const WHILE_PENDING_MS = 100;
const WHILE_OFFLINE_MS = 1000;

const calculator = document.querySelector(".calculator");
const address = () => new URL(document.getElementById("question").dataset.address, location);
const query = address().searchParams;
let latest = 0;

async function refresh() {
  const asked = ++latest;
  calculator.setAttribute("aria-busy", "true");
  const reply = await fetch(`${calculator.dataset.regions}?${query}`)
    .then(async (response) => ({ status: response.status, html: await response.text() }))
    .catch(() => null);
  if (asked !== latest) {
    return;
  }
  const askAgainIn = (delay) => setTimeout(() => asked === latest && refresh(), delay);
  document.getElementById("offline").hidden = reply !== null;
  if (reply === null) {
    askAgainIn(WHILE_OFFLINE_MS);
  } else if (reply.status >= 400) {
    location.assign(`?${query}`);
  } else {
    showRegions(reply.html);
    if (reply.status === 202) {
      askAgainIn(WHILE_PENDING_MS);
    } else {
      calculator.setAttribute("aria-busy", "false");
    }
    if (location.href !== address().href) {
      history.replaceState(null, "", address());
    }
  }
}

/** A field set to null goes back to its default. */
function change(fields) {
  for (const [name, value] of Object.entries(fields)) {
    if (value === null) {
      query.delete(name);
    } else {
      query.set(name, value);
    }
  }
  refresh();
}

function add({ name, value }) {
  change({ [name]: [query.get(name), value].filter(Boolean).join(","), pick: null });
}

/** A box whose markup is what the server sends back is left alone, and so keeps the focus. */
function enter(box) {
  const [before, after] = JSON.parse(box.dataset.around ?? '["", ""]');
  box.defaultValue = box.value;
  change({ [box.name]: before + box.value + after });
}

calculator.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-add]")) {
    add(button);
  } else if (button?.matches("[data-change]")) {
    change(JSON.parse(button.dataset.change));
  }
});
calculator.addEventListener("input", ({ target }) => {
  if (target.type === "range") {
    target.parentElement.querySelector("[type=number]").value = target.value;
  } else if (target.type === "number" && target.value !== "") {
    enter(target);
  }
});
calculator.addEventListener("change", ({ target }) => {
  if (target.type === "range") {
    enter(target);
  } else if (target.matches("select[data-add]")) {
    add(target);
    target.value = "";
  } else if (target.matches("select")) {
    change({ [target.name]: target.value });
  }
});
if (calculator.matches("[aria-busy=true]")) {
  refresh();
}
