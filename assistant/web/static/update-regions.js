// Patches the page to match the server's HTML, so that scroll, focus and typing survive.
// Elements are matched by identity (see element-identity.js), never by their place among their siblings.
// A new `data-key` says that this is other content, which starts unscrolled and with nothing typed.
// `data-keeps` names an attribute that a script has set, and that the server knows nothing of.

import { IDENTIFIED, identityOf } from "./element-identity.js";
import { requestTracker } from "./requests.js";
import { noteRedraw } from "./tap-across-redraw.js";

const startRequest = requestTracker();
const FIELDS = new Set(["INPUT", "SELECT", "TEXTAREA"]);

// These are the fields of a command's form that the player has changed and not yet sent.
const edited = new WeakSet();
document.addEventListener("input", ({ target }) => target.closest("form[data-do]") && edited.add(target));
document.addEventListener("submit", ({ target }) => {
  for (const field of target.elements) {
    edited.delete(field);
  }
});

/** Each element marked `data-region` updates the element that has its id, and any region within it. */
export function showRegions(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const focused = document.activeElement;
  for (const region of holder.content.querySelectorAll("[data-region]:not([data-region] *)")) {
    const old = document.getElementById(region.id);
    if (identityOf(old) === identityOf(region)) {
      update(old, region);
    } else {
      old.replaceWith(region);
    }
  }
  // An element that changes places with another loses the focus.
  if (focused?.isConnected && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
  noteRedraw();
}

/** Fetches regions and shows them, unless they have been asked for again in the meantime. */
export async function fetchRegions(address, request) {
  const isLatest = startRequest();
  const html = await (await fetch(address, request)).text();
  if (isLatest()) showRegions(html);
}

function update(old, fresh) {
  if (old.isEqualNode(fresh) || edited.has(old)) return;
  if (!(old instanceof Element) || FIELDS.has(old.nodeName)) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== fresh.dataset.keeps) {
      old.removeAttribute(name);
    }
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) {
      old.setAttribute(name, value);
    }
  }
  updateChildren(old, fresh);
}

/** Tells whether two nodes are a pair whatever their siblings are, which saves looking at those. */
function isSamePlace(old, fresh) {
  if (old.isEqualNode(fresh)) return true;
  const identity = identityOf(old);
  return identity !== "" && identity === identityOf(fresh);
}

function updateChildren(old, fresh) {
  let next = old.firstChild;
  const children = [...fresh.childNodes];
  while (next && children[0] && isSamePlace(next, children[0])) {
    const twin = next;
    next = twin.nextSibling;
    update(twin, children.shift());
  }
  const olds = [];
  for (let each = next; each; each = each.nextSibling) {
    if (each instanceof Element) olds.push(each);
  }
  const twins = twinsByIdentity(
    olds,
    children.filter((child) => child instanceof Element),
  );
  const taken = new Set(twins.values());
  const removeUpTo = (end) => {
    while (next !== end) {
      const gone = next;
      next = gone.nextSibling;
      gone.remove();
    }
  };
  for (const child of children) {
    const twin = twins.get(child) ?? nextAlike(child, next, taken);
    if (twin?.parentNode === old) {
      removeUpTo(twin);
      next = twin.nextSibling;
    } else {
      old.insertBefore(twin ?? child, next);
    }
    if (twin) {
      update(twin, child);
    }
  }
  removeUpTo(null);
}

const identitiesWithin = (node) => [...(node.querySelectorAll?.(IDENTIFIED) ?? [])].map(identityOf);

/** Pairs new elements with old ones by identity. A wrapper, such as a row, is known by what only it holds. */
function twinsByIdentity(olds, freshes) {
  const [oldNames, freshNames] = [olds, freshes].map(byUniqueName);
  const twins = new Map();
  const taken = new Set();
  for (const [name, fresh] of freshNames) {
    const old = oldNames.get(name);
    if (fresh && old && !twins.has(fresh) && !taken.has(old)) {
      twins.set(fresh, old);
      taken.add(old);
    }
  }
  return twins;
}

/** Maps each identity to its element, or to null if several elements share it. */
function byUniqueName(elements) {
  const found = new Map();
  for (const element of elements) {
    const own = identityOf(element);
    const names = own ? [own] : identitiesWithin(element).map((inner) => `${element.nodeName} > ${inner}`);
    for (const name of new Set(names)) {
      found.set(name, found.has(name) ? null : element);
    }
  }
  return found;
}

/** Finds the next old node that is like a new one, for text and layout that have no identity to pair them by. */
function nextAlike(fresh, from, taken) {
  const markOf = (node) => `${identityOf(node)} ${identitiesWithin(node)}`;
  if (!(fresh instanceof Element)) {
    return from?.nodeName === fresh.nodeName ? from : null;
  }
  const mark = markOf(fresh);
  for (let old = from; old && !taken.has(old); old = old.nextSibling) {
    if (old.nodeName === fresh.nodeName && markOf(old) === mark) return old;
  }
  return null;
}
