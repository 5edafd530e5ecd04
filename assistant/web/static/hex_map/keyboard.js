// Guides the keyboard's cursor on a hex map: finds where an arrow leads, and says what is in a block.

import { distance } from "../map/pointers.js";

const PINS = { burst: "a burst", dart: "a dart", rings: "rings" };
const MARKS = {
  "picked-blocks": "picked",
  "in-reach": "in reach",
  "aimed-at": "a target",
  "last-seen": "where the monster was last seen",
  shades: "shaded",
  goal: "on the far edge",
};

const marked = (svg, mark) => svg.querySelector(`.hex-marks .${mark}`).dataset.blocks.split(" ");
const nearest = (blocks, cost) => blocks.reduce((best, other) => (cost(other) < cost(best) ? other : best));

/** Finds the centre of the next block in a direction. Of two, it prefers the one in the same row or column. */
export function neighbour(centres, at, [wayX, wayY]) {
  const [name, from] = nearest([...centres], ([, centre]) => distance(centre, at));
  const lines = name.match(/\d+|\D+/g);
  const ahead = [...centres].filter(([, [x, y]]) => {
    const [across, down] = [x - from[0], y - from[1]];
    return Math.abs(across * wayY - down * wayX) < 0.7 * (across * wayX + down * wayY);
  });
  const keepsLine = (other) => other.match(/\d+|\D+/g).some((line) => lines.includes(line));
  return ahead.length ? nearest(ahead, ([other, to]) => distance(from, to) - 5 * keepsLine(other))[1] : from;
}

/** Lists the blocks that the N key visits: the targets, and then the other stacks. */
export function stops(svg) {
  const stacks = [...svg.querySelectorAll("[data-stack]")].map((stack) => stack.dataset.stack);
  return [...new Set([...marked(svg, "aimed-at"), ...stacks])].filter(Boolean);
}

export function describe(svg, block) {
  if (!block) {
    return "Off the map";
  }
  const all = (selector) => [...svg.querySelectorAll(selector)];
  const pins = all(`[data-pins="${block}"] use`).map((pin) => PINS[pin.getAttribute("href").slice(5)]);
  const ground = [
    block,
    svg.querySelector(`[data-block="${block}"]`).closest("[data-terrain]")?.dataset.terrain ?? "no hex",
    svg.querySelector(`[data-rubble="${block}"]`) && "rubble",
    ...Object.keys(MARKS).map((mark) => marked(svg, mark).includes(block) && MARKS[mark]),
    pins.length && `marked with ${pins.join(" and ")}`,
    svg.querySelector(`[data-figure="${block}"]`)?.textContent,
  ];
  const counters = all(`[data-stack="${block}"] title`).map((title) => title.textContent);
  return [ground, counters].flatMap((parts) => parts.filter(Boolean).join(", ") || []).join(". ");
}
