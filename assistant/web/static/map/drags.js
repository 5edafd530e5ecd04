// Each kind of drag, as a function from the finger's place in inches to a drawing and a gesture.

import { apart } from "./pointers.js";
import { ghost, inches, line, ring } from "./sketch.js";

// A drag that overshoots the Move by no more than this stops at the limit.
const SNAP_PX = 16;

const rounded = (point) => point.map((length) => Number(length.toFixed(2)));
const heading = (from, to) => (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;

function placeOf(element) {
  const { e, f } = element.transform.baseVal.getItem(0).matrix;
  return [e, f];
}

export function measuring(start) {
  return (at) => ({ drawing: [line(start, at)], reading: { words: inches(apart(start, at)) } });
}

/** `pieces[0]` is under the finger, and the others keep their places beside it. */
export function carrying(viewport, start, pieces) {
  const { drag, enters } = pieces[0].dataset;
  const homes = pieces.map(placeOf);
  const limit = drag === "move" ? Math.min(...pieces.map(({ dataset }) => Number(dataset.move))) : null;
  return (at) => {
    let goal = homes[0].map((length, axis) => length + at[axis] - start[axis]);
    const from =
      enters && limit !== null ? JSON.parse(enters).map((edge, axis) => edge ?? goal[axis]) : homes[0];
    const wanted = apart(from, goal);
    if (limit && wanted > limit && wanted < limit + SNAP_PX / viewport.scale) {
      goal = from.map((length, axis) => length + ((goal[axis] - length) * limit) / wanted);
    }
    const goals = homes
      .map((home) => home.map((length, axis) => length + goal[axis] - homes[0][axis]))
      .map((point) => rounded(limit === null ? viewport.clamp(point) : point));
    const length = apart(from, goal);
    const isWarning = limit !== null && length > limit + 0.01;
    const isOff = goals.some((point) => apart(point, viewport.clamp(point)) > 0);
    const words =
      limit === null
        ? `${inches(goals[0][0])} from west, ${inches(goals[0][1])} from north`
        : `${inches(length)} of ${inches(limit)}${isWarning ? ", too far" : ""}${isOff ? ", off the board" : ""}`;
    const facing = limit === null ? pieces[0].dataset.facing : heading(from, goal);
    return {
      drawing: [
        ...(limit === null ? [] : [ring(from, limit)]),
        ...goals.map((point, index) => line(index ? homes[index] : from, point)),
        ...pieces.map((piece, index) => ghost(piece, goals[index], piece.dataset.facing && facing)),
      ],
      reading: { words, isWarning },
      gesture: {
        do: { type: drag, to: Object.fromEntries(pieces.map((piece, i) => [piece.dataset.piece, goals[i]])) },
      },
    };
  };
}

/** The handle is behind the tail, so he faces away from the finger. */
export function turning(piece) {
  const home = placeOf(piece);
  return (at) => {
    const facing = Math.round(heading(at, home));
    return {
      drawing: [line(home, at), ghost(piece, home, facing)],
      gesture: { do: { type: "face", model: piece.dataset.piece, facing } },
    };
  };
}

/** A point of a missile's route, or its template, whose rings come along. */
export function steering(viewport, start, handle) {
  const which = JSON.parse(handle.dataset.handle);
  const home = placeOf(handle);
  const radii = which[0] === "at" ? [...viewport.svg.querySelectorAll(".blast")] : [];
  return (at) => {
    const goal = viewport.clamp(home.map((length, axis) => length + at[axis] - start[axis]));
    return {
      drawing: [...radii.map((blast) => ring(goal, blast.getAttribute("r"))), ghost(handle, goal)],
      gesture: { at: rounded(goal), handle: which },
    };
  };
}
