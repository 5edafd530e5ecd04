// Counts the guns and models in the odds calculator's lists, so that a tap on a card shows before any reply.
// A list's entry is written KIND[/PART][:SQUADS][:DETAIL...][@INCHES][*COUNT].

const SQUADS = /:(\d{1,4})(?=[:@]|$)/;

function entriesOf(list) {
  return (list ? list.split(",") : []).map((token) => {
    const [model, count] = token.split("*");
    const size = (model.match(SQUADS)?.[1] ?? 1) * (/^\d{1,4}$/.test(count) ? count : 1);
    return { token, kind: model.split(/[/:@]/)[0], model: model.replace(SQUADS, ""), size };
  });
}

const countOf = (entries, kind) =>
  entries.reduce((sum, each) => sum + (each.kind === kind ? each.size : 0), 0);

/** Gives the count that a tap on a card's button asks for. A second tap on the same count clears it. */
export function countAfter({ dataset }, list, kind) {
  const now = countOf(entriesOf(list), kind);
  if (dataset.more) return now + Number(dataset.more);
  return Number(dataset.count) === now ? 0 : Number(dataset.count);
}

/** Rewrites a list to hold that many of a kind. The last entries of the kind grow or shrink first. */
export function withCount(list, { kind, suffix = "" }, count) {
  const entries = entriesOf(list);
  if (!entries.some((entry) => entry.kind === kind)) {
    entries.push({ kind, model: kind + suffix, size: 0 });
  }
  let more = count - countOf(entries, kind);
  for (const entry of entries.filter((each) => each.kind === kind).reverse()) {
    const size = Math.max(0, entry.size + more);
    if (size !== entry.size) {
      entry.token = size && (size > 1 ? `${entry.model}*${size}` : entry.model);
    }
    more -= size - entry.size;
  }
  return entries.flatMap(({ token }) => token || []).join(",");
}

export function showCount(card, count) {
  card.classList.toggle("counted", count > 0);
  card.querySelector(".count").textContent = count || "";
  for (const button of card.querySelectorAll("[data-count]")) {
    button.setAttribute("aria-pressed", Number(button.dataset.count) === count);
  }
}
