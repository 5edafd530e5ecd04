// Lists the words that are clipped or broken, overlap others, or cannot be scrolled to.
(isLarge) => {
  const page = document.documentElement;
  // What scrolls must show two lines of large text, or else one button.
  const leastHeight = isLarge ? 80 : 47.9;
  // The last action may run out of room at the usual size, since a tap on it opens the log.
  const skipped = `svg, select, textarea, .unseen, .skips, [hidden]${isLarge ? "" : ", .told > span"}`;
  const faults = [];
  const named = (element) =>
    `${element.textContent.trim().slice(0, 30)} (${element.className || element.localName})`;
  const top = document.querySelector("dialog[open]") ?? document.body;

  // This finds the box that clips the contents of an element, and what they scroll or float with.
  const frames = new Map([[page, { left: 0, right: innerWidth, top: -1e9, bottom: 1e9, layer: page }]]);
  function frameOf(element) {
    if (frames.has(element)) return frames.get(element);
    const frame = { ...frameOf(element.parentElement) };
    const { overflowX, overflowY, position } = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    for (const [overflow, from, to] of [
      [overflowX, "left", "right"],
      [overflowY, "top", "bottom"],
    ]) {
      if (overflow === "auto") Object.assign(frame, { [from]: -1e9, [to]: 1e9, layer: element });
      if (overflow === "hidden") {
        [frame[from], frame[to]] = [Math.max(frame[from], box[from]), Math.min(frame[to], box[to])];
      }
    }
    if (overflowY === "auto" && element.scrollHeight > element.clientHeight + 8 && box.height < leastHeight) {
      faults.push(`too low to read: ${named(element)}`);
    }
    if (position === "sticky" && box.height > innerHeight * 0.4 && box.width > innerWidth / 2) {
      faults.push(`covers the page: ${named(element)}`);
    }
    if (["sticky", "fixed"].includes(position) || element.matches(".notice")) frame.layer = element;
    return frames.set(element, frame).get(element);
  }

  const lines = [];
  const range = new Range();
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, (node) =>
    node.matches?.(skipped) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
  );
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (element.matches("details:not([open])")) continue;
    if (
      !data?.trim() ||
      !(element.checkVisibility({ visibilityProperty: true }) || element.matches(".contents"))
    )
      continue;
    if (getComputedStyle(element).clipPath !== "none") continue;
    const frame = frameOf(element);
    range.selectNode(walker.currentNode);
    const boxes = [...range.getClientRects()];
    for (const { 0: word, index } of boxes.length > 1 ? data.matchAll(/(?<!\w)[A-Za-z]{2,10}(?!\w)/g) : []) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      const [first, second] = range.getClientRects();
      if (second && second.y > first.y && !/\/.*\//.test(data)) faults.push(`word broken: ${named(element)}`);
    }
    for (const { left, right, y, height, width } of boxes) {
      // A line's box is taller than its letters.
      const [top, bottom] = [y + height * 0.25, y + height * 0.8];
      const out = Math.max(frame.left - left, right - frame.right, frame.top - top, bottom - frame.bottom);
      if (width && out > 2) faults.push(`clipped: ${named(element)}`);
      else lines.push({ left, right, top, bottom, element, layer: frame.layer });
    }
  }
  lines.sort((a, b) => a.top - b.top);
  lines.forEach((line, index) => {
    for (let next = index + 1; lines[next]?.top < line.bottom - 2; next++) {
      const other = lines[next];
      if (
        other.layer === line.layer &&
        Math.min(line.right, other.right) - Math.max(line.left, other.left) > 2
      ) {
        faults.push(`overlap: ${named(line.element)} and ${named(other.element)}`);
      }
    }
  });
  return [...new Set(faults)];
};
