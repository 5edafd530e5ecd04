// Runs the odds calculator. Each tap changes the page's query, and the server renders the question and answer.

import { OFFLINE, PENDING, poll, requestTracker } from "../requests.js";
import { boxBeside, readBox } from "../steppers.js";
import { showRegions } from "../update-regions.js";
import { countAfter, showCount, withCount } from "./calculator-counts.js";

const calculator = document.querySelector(".calculator");
const address = () => new URL(document.getElementById("tabs").dataset.address, location);
const query = address().searchParams;
// The selected entry of a list is no part of the question, so the shared address leaves it out.
query.set("pick", new URLSearchParams(location.search).get("pick") ?? "");
const startRequest = requestTracker();

function refresh() {
  const isLatest = startRequest();
  calculator.setAttribute("aria-busy", "true");
  poll(() => isLatest() && fetchAnswer(isLatest));
}

async function fetchAnswer(isLatest) {
  const reply = await fetch(`${calculator.dataset.regions}?${query}`)
    .then(async (response) => ({ status: response.status, html: await response.text() }))
    .catch(() => null);
  if (!isLatest()) return;
  document.getElementById("offline").hidden = reply !== null;
  if (reply === null) return OFFLINE;
  if (reply.status >= 400) return location.assign(`?${query}`);
  showRegions(reply.html);
  if (location.href !== address().href) {
    history.replaceState(null, "", address());
  }
  if (reply.status === 202) return PENDING;
  calculator.setAttribute("aria-busy", "false");
}

/** Changes fields of the query and fetches the answer. A field set to null goes back to its default. */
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

/** Sets the count on a card. Counts take the place of a typed total, if the question has one. */
function count(button) {
  const card = button.closest("[data-kind]");
  const { list, clears } = card.closest("[data-list]").dataset;
  const number = countAfter(button, query.get(list), card.dataset.kind);
  const entries = withCount(query.get(list), card.dataset, number);
  showCount(card, number);
  change({ [list]: entries, ...(clears && { [clears]: entries ? null : "0" }) });
}

/** Shows a button as pressed, or let go, without waiting for the reply. */
function press(button) {
  const others = button.closest("[data-one-of]")?.querySelectorAll("[aria-pressed]");
  const isPressed = Boolean(others) || button.getAttribute("aria-pressed") === "false";
  for (const other of others ?? []) {
    other.setAttribute("aria-pressed", "false");
  }
  button.setAttribute("aria-pressed", isPressed);
}

/** Brings a pane into view. A second tap on the details or the list of questions goes back to the last pane. */
function showPane(name) {
  const { dataset } = calculator;
  dataset.pane = name === dataset.pane ? dataset.lastPane : name;
  if (dataset.pane.startsWith("pane-")) {
    dataset.lastPane = dataset.pane;
  }
  for (const button of calculator.querySelectorAll("[data-shows]")) {
    button.setAttribute("aria-expanded", button.dataset.shows === dataset.pane);
  }
}

/** Has the server read a number box, and puts the result in the query. No odds are shown until it has. */
async function enter(box) {
  const typed = box.value;
  startRequest();
  calculator.setAttribute("aria-busy", "true");
  const reply = await poll(async () => {
    const reading = box.value === typed && (await readBox(box));
    if (box.value !== typed) return null;
    document.getElementById("offline").hidden = reading !== null;
    return reading ?? OFFLINE;
  });
  if (!reply) return;
  if ("figure" in reply) {
    // A box whose markup is what the server sends back is left alone, and so keeps its text and the focus.
    box.defaultValue = reply.text;
    const [before, after] = JSON.parse(box.dataset.around ?? '["", ""]');
    const { clears } = box.dataset;
    change({ [box.name]: before + reply.figure + after, ...(clears && { [clears]: null }) });
  } else {
    box.defaultValue = typed;
    Object.assign(document.getElementById("unread"), { textContent: reply.fault, hidden: false });
    calculator.setAttribute("aria-busy", "false");
  }
}

calculator.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-count], [data-more]")) {
    count(button);
  } else if (button?.matches("[data-change]")) {
    if (button.matches("[aria-pressed]")) {
      press(button);
    }
    change(JSON.parse(button.dataset.change));
  } else if (button?.matches("[data-shows]")) {
    showPane(button.dataset.shows);
  } else if (button?.matches(".more-kinds")) {
    calculator.classList.add("with-every-kind");
    button.parentElement.querySelector(".rare button").focus();
  }
});
calculator.addEventListener("input", ({ target }) => {
  if (target.type === "range") {
    boxBeside(target).value = target.value;
  } else if (target.dataset.box) {
    enter(target);
  }
});
calculator.addEventListener("change", ({ target }) => {
  if (target.type === "range") {
    enter(boxBeside(target));
  } else if (target.matches("select")) {
    change({ [target.name]: target.value });
  }
});
if (calculator.matches("[aria-busy=true]")) {
  refresh();
}
