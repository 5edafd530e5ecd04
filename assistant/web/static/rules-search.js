// Filters the rules page as the player types. A rule is shown if it has every word, or if its id was typed.

const box = document.getElementById("search");
const found = document.getElementById("found");
const results = document.getElementById("results");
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
  const text = plain(nodes.map((node) => node.data).join(" "));
  return { card, chapter: card.parentElement, link, nodes, text, title: plain(link.textContent) };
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

/** Lists the rules that match, with those that have the words in their title first. */
function matching(words) {
  const hasAll = (text) => words.every((word) => text.includes(word));
  const named = rules.filter(({ card }) => asId(card.id) === asId(box.value));
  const others = rules.filter(({ text }) => hasAll(text));
  return named.length > 0 ? named : others.sort((a, b) => hasAll(b.title) - hasAll(a.title));
}

function filter() {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const isSearching = words.length > 0;
  const shown = matching(words);
  results.replaceChildren();
  for (const { card, chapter } of shown) {
    (isSearching ? results : chapter).append(card);
  }
  for (const rule of rules) {
    rule.link.hidden = !shown.includes(rule);
  }
  for (const subject of rulebook.querySelectorAll("details")) {
    subject.hidden = !subject.querySelector("a:not([hidden])");
    subject.open = isSearching;
  }
  document.getElementById("contents").hidden = shown.length === 0;
  rulebook.classList.toggle("searching", isSearching);
  found.textContent = isSearching ? countInWords(shown.length) : "";
  if (CSS.highlights) {
    highlight(shown, words);
  }
}

// The results start just under the search box, clear of a tablet's keyboard.
box.addEventListener("input", () => {
  filter();
  found.scrollIntoView();
});

box.nextElementSibling.addEventListener("click", () => {
  box.value = "";
  filter();
});
