// Finds which pieces a finger meant, on a map where a tank is smaller than a fingertip.

import { centreOf } from "../../map/cursor.js";
import { distance } from "../../map/pointers.js";

const REACH_PX = 24;

/** Lists the elements near a point, nearest first. Any right under it, or the cursor's `thing`, wins outright. */
export function elementsAt(elements, point, thing) {
  if (thing) {
    return [...elements].filter((element) => element === thing);
  }
  const under = document.elementsFromPoint(...point);
  const near = [...elements]
    .map((element) => ({
      element,
      px: distance(centreOf(element), point),
      isUnder: under.includes(element.querySelector("[data-shape]")),
    }))
    .filter(({ px, isUnder }) => isUnder || px <= REACH_PX)
    .sort((a, b) => a.px - b.px);
  const squarely = near.filter(({ isUnder }) => isUnder);
  return (squarely.length ? squarely : near).map(({ element }) => element);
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
