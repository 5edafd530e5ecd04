// Finds a place for each counter, as near its model as can be, at which it covers no other.

// The rounds of nudging stop after about this many pairs have been compared, so that a large game stays quick.
const MOST_PAIRS = 150_000;
// Counters are nudged this much further apart than they need, so that most settle with room to spare.
const SLACK = 2;
const SEARCH_STEP = 6;

// A box has its centre `x` and `y`, and its half width `w` and half height `h`.
const overlap = (a, b) => Math.abs(a.x - b.x) < a.w + b.w && Math.abs(a.y - b.y) < a.h + b.h;

/** Pushes two boxes apart along the axis on which they are furthest apart already. The first takes `share` of it. */
function nudge(a, b, share) {
  const across = a.w + b.w + SLACK - Math.abs(a.x - b.x);
  const down = across > 0 && a.h + b.h + SLACK - Math.abs(a.y - b.y);
  if (!(down > 0.1 && across > 0.1)) return false;
  const [axis, depth] = across / (a.w + b.w) < down / (a.h + b.h) ? ["x", across] : ["y", down];
  const push = depth * (Math.sign(a[axis] - b[axis]) || -1);
  a[axis] += push * share;
  b[axis] -= push * (1 - share);
  return true;
}

function keepInside(box, [left, top, right, bottom]) {
  box.x = Math.min(Math.max(box.x, left + box.w), right - box.w);
  box.y = Math.min(Math.max(box.y, top + box.h), bottom - box.h);
  return box;
}

/** Searches outwards from a box's home for a free place. Only when the bounds are full does it leave them. */
export function freePlace(home, taken, bounds) {
  const most = Math.hypot(bounds[2] - bounds[0], bounds[3] - bounds[1]);
  for (let radius = 0; ; radius += SEARCH_STEP + radius / 16) {
    const ways = Math.min(1 + Math.ceil(radius / 2), 48);
    for (let way = 0; way < ways; way++) {
      const angle = (2 * Math.PI * way) / ways;
      const box = { ...home, x: home.x + radius * Math.sin(angle), y: home.y - radius * Math.cos(angle) };
      if (radius < most) keepInside(box, bounds);
      if (!taken.some((other) => overlap(box, other))) return box;
    }
  }
}

/** Gives a box for each of `homes` that overlaps no other, and none of the `fixed` ones. */
export function spread(homes, fixed, bounds) {
  const boxes = homes.map((home) => keepInside({ ...home }, bounds));
  const rounds = Math.min(Math.max((2 * MOST_PAIRS) / boxes.length ** 2, 5), 200);
  for (let round = 0, isCrowded = true; isCrowded && round < rounds; round++) {
    isCrowded = false;
    boxes.forEach((box, index) => {
      for (let other = index + 1; other < boxes.length; other++) {
        isCrowded = nudge(box, boxes[other], 0.5) || isCrowded;
      }
      for (const other of fixed) {
        isCrowded = nudge(box, other, 1) || isCrowded;
      }
      keepInside(box, bounds);
    });
  }
  const taken = [...fixed];
  const keep = (box) => taken.push(box) && box;
  const settled = boxes.map((box) => !taken.some((other) => overlap(box, other)) && keep(box));
  return settled.map((box, index) => box || keep(freePlace(homes[index], taken, bounds)));
}
