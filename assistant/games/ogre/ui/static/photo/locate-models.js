// Asks for a tap on each model in the photo. The taps outlast a reload, and are sent as one step at the end.

import { isDoubleTap } from "../../double-tap.js";
import { Cursor, middleOf } from "../../map/cursor.js";
import { distance, listenToPointers } from "../../map/pointers.js";
import { newRequestId } from "../../requests.js";
import { position, sentences } from "../map/descriptions.js";
import * as page from "./shared.js";

const { screen } = page;
const { back, photo } = screen.dataset;
const stage = screen.querySelector(".stage");
const viewport = page.viewportOf(stage);
const pins = stage.querySelectorAll(".model-pin");
const models = [...screen.querySelectorAll("[data-model]")].map((chip, index) => ({
  ...JSON.parse(chip.dataset.model),
  chip,
  pin: pins[index],
}));
const storageKey = `who:${back}:${photo}`;
// For each model that has been dealt with, its tap, or null if it was skipped.
const answers = new Map(JSON.parse(sessionStorage.getItem(storageKey)));
const visited = [];
let revision = Number(screen.dataset.revision);
let request = { request_id: newRequestId(), anyway: [] };
let current = models.find(({ id }) => !answers.has(id));

const tapped = () => models.filter(({ id }) => answers.get(id));
const isLeftOver = ({ id, isMeasured }) => isMeasured && !answers.has(id);

function draw() {
  for (const model of models) {
    const tap = answers.get(model.id);
    page.pinAt(model.pin, tap?.at ?? model.at);
    model.pin.classList.toggle("found", Boolean(tap));
    model.pin.classList.toggle("current", model === current);
    model.chip.dataset.answer = tap ? "✓" : answers.has(model.id) ? "–" : "";
    model.chip.setAttribute("aria-pressed", model === current);
  }
  const place = `${models.indexOf(current) + 1} of ${models.length}:`;
  document.getElementById("prompt").textContent = current ? place : "That is all of them";
  document.getElementById("wanted").textContent = current?.name ?? "";
  page.button("back").disabled = !visited.length;
  page.button("skip").disabled = !current;
  page.button("skip").textContent = current && !current.at ? "Skip" : "Has not moved";
  page.button("skipMeasured")?.toggleAttribute("disabled", !models.some(isLeftOver));
  const count = tapped().length;
  const words = request.anyway.length ? "Place them anyway" : `Finish and place ${count}`;
  page.button("finish").textContent = count ? words : "Finish";
}

function answer(model, tap) {
  answers.set(model.id, tap);
  request = { request_id: newRequestId(), anyway: [] };
  page.notice.textContent = "";
  sessionStorage.setItem(storageKey, JSON.stringify([...answers]));
  draw();
}

/** Makes a model the current one, and pans a zoomed picture to its last known place if that is out of view. */
function turnTo(model) {
  current = model;
  draw();
  if (!model) return;
  model.chip.parentNode.scrollTop = model.chip.offsetTop - model.chip.offsetHeight;
  const [x, y] = middleOf(model.pin.querySelector("circle"));
  const { left, top, right, bottom } = stage.getBoundingClientRect();
  if (!model.pin.hasAttribute("hidden") && (x < left || x > right || y < top || y > bottom)) {
    viewport.panAndZoom([x, y], middleOf(stage));
  }
}

function advance() {
  const index = models.indexOf(current);
  visited.push(current);
  turnTo([...models.slice(index), ...models].find(({ id }) => !answers.has(id)));
}

const tapAt = (at) => ({ at: viewport.clamp(at), pixel: 1 / viewport.scale });

const handlers = {
  tap: ([clientX, clientY]) => {
    const at = viewport.toBoard([clientX, clientY]);
    const isOnBoard = distance(at, viewport.clamp(at)) * viewport.scale < page.REACH_PX / 2;
    if (current && isOnBoard && !isDoubleTap({ timeStamp: performance.now(), clientX, clientY }, {})) {
      answer(current, tapAt(at));
      advance();
    }
  },
  grab: (finger, keys) => {
    const away = ({ id }) => distance(answers.get(id).at, viewport.toBoard(finger)) * viewport.scale;
    const [model] = tapped().sort((one, other) => away(one) - away(other));
    if (!model || away(model) > page.REACH_PX / 2) return null;
    return page.fineDrag(viewport, answers.get(model.id).at, (at) => answer(model, tapAt(at)), keys);
  },
  describe: (at, _, pin) => sentences(pin?.parentNode.textContent, position(at)),
  things: () => stage.querySelectorAll(".model-pin:not([hidden]) circle"),
  home: () => stage.querySelector(".model-pin.current:not([hidden]) circle"),
};
listenToPointers(viewport, handlers);
new Cursor(viewport.svg, viewport, handlers);

for (const model of models) {
  model.chip.addEventListener("click", () => turnTo(model));
}

async function finish() {
  const taps = Object.fromEntries(tapped().map(({ id }) => [id, answers.get(id)]));
  try {
    if (tapped().length) {
      await page.post(`${back}/photo/who`, { ...request, revision, photo, taps });
    }
  } catch (error) {
    revision = error.cause?.revision ?? revision;
    request.anyway = error.cause?.anyway ?? request.anyway;
    draw();
    throw error;
  }
  sessionStorage.removeItem(storageKey);
  location.assign(back);
}

turnTo(current);
page.bindActions({
  finish,
  back: () => turnTo(visited.pop()),
  skip: () => {
    answer(current, null);
    advance();
  },
  skipMeasured: () => {
    for (const model of models.filter(isLeftOver)) {
      answer(model, null);
    }
    if (current && answers.has(current.id)) {
      advance();
    }
  },
});
