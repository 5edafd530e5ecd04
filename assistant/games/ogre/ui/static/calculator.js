// Runs the odds calculator. Each tap changes the page's query, and the server renders the question and answer.

import { OFFLINE, PENDING, poll, requestTracker } from "../requests.js";
import { boxBeside, readBox } from "../steppers.js";
import { showRegions } from "../update-regions.js";

const calculator = document.querySelector(".calculator");
const address = () => new URL(document.getElementById("question").dataset.address, location);
const query = address().searchParams;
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

function add({ name, value }) {
  change({ [name]: [query.get(name), value].filter(Boolean).join(","), pick: null });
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
    change({ [box.name]: before + reply.figure + after });
  } else {
    box.defaultValue = typed;
    Object.assign(document.getElementById("unread"), { textContent: reply.fault, hidden: false });
    calculator.setAttribute("aria-busy", "false");
  }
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
    boxBeside(target).value = target.value;
  } else if (target.dataset.box) {
    enter(target);
  }
});
calculator.addEventListener("change", ({ target }) => {
  if (target.type === "range") {
    enter(boxBeside(target));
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
