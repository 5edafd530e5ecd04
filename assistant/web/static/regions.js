// Puts the server's HTML on the page with the least change, so that scroll, focus and typing survive.

const FIELDS = new Set(["INPUT", "SELECT", "TEXTAREA"]);

/** Each element marked `data-region` updates the element that has its id, and any region within it. */
export function showRegions(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  for (const region of holder.content.querySelectorAll("[data-region]:not([data-region] *)")) {
    update(document.getElementById(region.id), region);
  }
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) {
    return;
  }
  if (!isSameElement(old, fresh)) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) {
      old.removeAttribute(name);
    }
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) {
      old.setAttribute(name, value);
    }
  }
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((child, index) => {
    if (index < olds.length) {
      update(olds[index], child);
    } else {
      old.append(child);
    }
  });
  for (const child of olds.slice(freshes.length)) {
    child.remove();
  }
}

/** A new `data-key` says that this is other content, which starts unscrolled and with nothing typed. */
function isSameElement(old, fresh) {
  return (
    old instanceof Element &&
    old.nodeName === fresh.nodeName &&
    !FIELDS.has(old.nodeName) &&
    old.dataset.key === fresh.dataset.key
  );
}
