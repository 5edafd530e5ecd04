// Identifies what an element stands for, so that a redraw never turns one piece or control into another.

const NAMING = [
  "id",
  "name",
  "href",
  "data-key",
  "data-piece",
  "data-stack",
  "data-handle",
  "data-tap",
  "data-act",
  "data-do",
  "data-put",
  "data-command",
  "data-answer",
];

/** Selects every element that has an identity. */
export const IDENTIFIED = NAMING.map((name) => `${name === "href" ? "a" : ""}[${name}]`).join(", ");

/**
 * An on-off button that only changes the draft is the same button either way, though it sends something
 * else. It is known by its words and by the fields that it sets.
 */
function toggleOf(element) {
  const { set } = element.matches("[aria-pressed][data-act]") ? JSON.parse(element.dataset.act) : {};
  const words = set && (element.getAttribute("aria-label") ?? element.textContent);
  return set && `${Object.keys(set)} ${words}`;
}

/** Gives a string that is equal for two drawings of one piece, control or field, and empty for plain layout. */
export function identityOf(node) {
  if (!(node instanceof Element && node.matches(IDENTIFIED))) return "";
  const names = toggleOf(node) ?? NAMING.map((name) => node.getAttribute(name)).join("|");
  return `${node.nodeName} ${names} ${node.matches("button, [type=radio]") ? node.value : ""}`;
}
