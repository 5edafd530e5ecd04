// Finds which pieces a finger meant, on a map where a tank is smaller than a fingertip.

import { centreOf } from "../../map/cursor.js";
import { distance } from "../../map/pointers.js";

const REACH_PX = 24;
// A counter's badges stand out this far from it.
const EDGE_PX = 8;

export function isOnCounter(element, [x, y], margin) {
  const box = element.querySelector(".counter > [data-shape]")?.getBoundingClientRect();
  return box && Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) <= margin;
}

/**
 * Lists the elements near a point, nearest first. The cursor's `thing` wins outright. Failing that a handle
 * right under the point does, then a counter, and then a monster.
 */
export function elementsAt(elements, point, thing) {
  if (thing) {
    return [...elements].filter((element) => element === thing);
  }
  const under = document.elementsFromPoint(...point);
  const byDistance = [...elements]
    .map((element) => ({ element, px: distance(centreOf(element), point) }))
    .sort((a, b) => a.px - b.px);
  const tests = [
    ({ element, px }) => element.dataset.piece === undefined && px <= REACH_PX / 2,
    ({ element }) => isOnCounter(element, point, 0),
    ({ element }) => under.includes(element.querySelector("[data-shape]")),
    ({ element, px }) => px <= REACH_PX || isOnCounter(element, point, EDGE_PX),
  ];
  const found = tests.map((test) => byDistance.filter(test)).find((hits) => hits.length) ?? [];
  return found.map(({ element }) => element);
}

/** Offers several pieces beside the finger. A tap on one is an ordinary tap on that piece. */
export function offerChoice(chooser, pieces, [x, y]) {
  const buttons = pieces.map(({ dataset }) => {
    const button = document.createElement("button");
    button.textContent = dataset.name;
    button.dataset.tap = dataset.piece;
    return button;
  });
  chooser.replaceChildren(...buttons);
  chooser.hidden = false;
  placeNear(chooser, [x + REACH_PX, y - REACH_PX]);
}

/** Puts a box as near a point of the screen as its parent allows. */
export function placeNear(box, [x, y]) {
  const parent = box.parentElement.getBoundingClientRect();
  const inside = (wanted, most) => `${Math.max(0, Math.min(wanted, most))}px`;
  box.style.left = inside(x - parent.left, parent.width - box.offsetWidth);
  box.style.top = inside(y - parent.top, parent.height - box.offsetHeight);
}
