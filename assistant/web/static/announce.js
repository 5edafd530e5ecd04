// Tells screen readers what happened. Text in an element marked `data-say` is said when it appears or changes.
// The attribute's value is a stamp: when it changes, the same words are said again. An element that is also
// marked `data-result` is said before the others, and even if it was there when the page loaded.

// What happens within this time is one announcement, and a dialog has opened or closed by then.
const GATHER_MS = 120;
const MAX_KEPT = 5;

const waiting = new Map();
let timer;
let marked = new Set(markedNow(":not([data-result])").keys());

// biome-ignore lint/performance/useDomNodeTextContent: it must leave out what is hidden, and part lines.
const wordsIn = (element) => (element.isConnected ? element.innerText : "");

/**
 * Queues words for a screen reader. They replace any on the same `topic` that have not been said yet.
 * Given an element, it reads that only when it speaks, so that a redraw need not wait for the layout.
 */
export function say(words, topic = words) {
  waiting.delete(topic);
  waiting.set(topic, words);
  clearTimeout(timer);
  timer = setTimeout(speak, GATHER_MS);
}

/** Says the text of the matching elements even if it has not changed, as for a repeated notice. */
export function sayAgain(selector) {
  for (const element of document.querySelectorAll(selector)) {
    if (element.textContent) say(element);
  }
}

function speak() {
  const texts = [...waiting.values()].map((each) => (each instanceof Element ? wordsIn(each) : each));
  const all = [...new Set(texts.map((words) => words.replace(/\s+/g, " ").trim()))].filter(Boolean);
  const sentences = all
    .filter((words) => !all.some((other) => other !== words && other.startsWith(words)))
    .map((words) => (/[.!?…]$/.test(words) ? words : `${words}.`));
  waiting.clear();
  // An open dialog silences all that is outside it, so it has a region of its own.
  const region =
    document.querySelector("dialog[open] > .announcer") ?? document.querySelector("body > .announcer");
  if (region && sentences.length) {
    region.append(Object.assign(document.createElement("p"), { textContent: sentences.join(" ") }));
    if (region.children.length > MAX_KEPT) {
      region.firstChild.remove();
    }
  }
}

function markedNow(which = "") {
  const shown = document.querySelectorAll(`[data-say]${which}:not([hidden], [hidden] *)`);
  return new Map([...shown].map((element) => [`${element.dataset.say} ${element.textContent}`, element]));
}

function sayWhatIsNew() {
  const now = new Map([...markedNow("[data-result]"), ...markedNow()]);
  for (const [content, element] of now) {
    if (!marked.has(content)) {
      say(element);
    }
  }
  marked = new Set(now.keys());
}

sayWhatIsNew();
new MutationObserver(sayWhatIsNew).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["data-say", "hidden"],
});
