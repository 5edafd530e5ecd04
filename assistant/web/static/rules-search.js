// Filters the rules page as the player types. A rule is shown if it has every word, or if its id was typed.

const box = document.getElementById("search");
const found = document.getElementById("found");
const rulebook = document.querySelector(".rulebook");

const plain = (text) => text.toLowerCase().replaceAll("’", "'").replace(/[–−]/g, "-").replaceAll("″", '"');
const asId = (text) => plain(text).replace(/[\s-]/g, "");

function textNodesIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    nodes.push(walker.currentNode);
  }
  return nodes;
}

const rules = [...rulebook.querySelectorAll("article")].map((card) => {
  const nodes = textNodesIn(card);
  const link = rulebook.querySelector(`#contents [href="#${card.id}"]`);
  return { card, link, nodes, text: plain(nodes.map((node) => node.data).join(" ")) };
});

/** Marks each of the words in these rules, in a browser that can. */
function highlight(shown, words) {
  const marks = new Highlight();
  for (const node of shown.flatMap((rule) => rule.nodes)) {
    const text = plain(node.data);
    for (const word of words.filter((each) => each.length > 1)) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
        const ends = { startOffset: at, endOffset: at + word.length };
        marks.add(new StaticRange({ startContainer: node, endContainer: node, ...ends }));
      }
    }
  }
  CSS.highlights.set("found", marks);
}

function countInWords(count) {
  if (!count) return `Nothing found for “${box.value.trim()}”. Try another word, or fewer.`;
  return count === 1 ? "1 rule found." : `${count} rules found.`;
}

function filter() {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const named = rules.filter(({ card }) => asId(card.id) === asId(box.value));
  const shown = named.length ? named : rules.filter(({ text }) => words.every((word) => text.includes(word)));
  for (const rule of rules) {
    rule.card.hidden = !shown.includes(rule);
    rule.link.hidden = rule.card.hidden;
  }
  for (const group of rulebook.querySelectorAll(".chapter, details")) {
    group.hidden = !group.querySelector(":scope > :is(article, a):not([hidden])");
  }
  for (const subject of rulebook.querySelectorAll("details")) {
    subject.open = words.length > 0;
  }
  rulebook.hidden = shown.length === 0;
  rulebook.classList.toggle("searching", words.length > 0);
  found.textContent = words.length > 0 ? countInWords(shown.length) : "";
  if (CSS.highlights) {
    highlight(shown, named.length ? [] : words);
  }
}

box.addEventListener("input", () => {
  filter();
  const { top } = found.getBoundingClientRect();
  if (top < box.getBoundingClientRect().bottom) {
    found.scrollIntoView();
  }
});

box.nextElementSibling.addEventListener("click", () => {
  box.value = "";
  filter();
});
