// Finds right-to-left names that are not drawn as they would be alone, or that reorder the text around them.
// Returns the texts that were checked, and those with a fault.
(names) => {
  const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
  const isInk = (letter) => /[^\s\u200e\u2066-\u2069]/.test(letter);

  const boxOf = (node, index) => {
    const range = document.createRange();
    range.setStart(node, index);
    range.setEnd(node, index + 1);
    return range.getBoundingClientRect();
  };

  /** Returns the offsets of the visible characters in a node, in the order in which they are drawn. */
  const leftToRight = (node, places) => {
    const middle = (index) => boxOf(node, index).x + boxOf(node, index).width / 2;
    return places.slice().sort((a, b) => middle(a) - middle(b));
  };
  const inked = (text) => [...Array(text.length).keys()].filter((index) => isInk(text[index]));

  const alone = new Map(
    names.map((name) => {
      const holder = Object.assign(document.createElement("bdi"), { textContent: name });
      const line = document.body.appendChild(document.createElement("pre"));
      line.append(holder);
      const order = leftToRight(holder.firstChild, inked(name));
      line.remove();
      return [name, order];
    }),
  );

  const expectedOrder = (text) => {
    const order = [];
    for (let index = 0; index < text.length; ) {
      const name = names.find((each) => text.startsWith(each, index));
      order.push(...(name ? alone.get(name) : inked(text[index])).map((offset) => index + offset));
      index += name ? name.length : 1;
    }
    return order;
  };

  const [seen, faults] = [[], []];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!RIGHT_TO_LEFT.test(node.data) || !node.parentElement.getBoundingClientRect().width) {
      continue;
    }
    node.parentElement.style.whiteSpace = "nowrap";
    const expected = expectedOrder(node.data);
    if (boxOf(node, expected[0]).width) {
      seen.push(node.data);
      if (String(leftToRight(node, inked(node.data))) !== String(expected)) {
        faults.push(node.data);
      }
    }
    node.parentElement.style.whiteSpace = "";
  }
  return { seen, faults };
};
