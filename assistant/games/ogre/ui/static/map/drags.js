// Makes each kind of drag, as a function from the finger's place in inches to a drawing and a gesture.

import { inches } from "../../lengths.js";
import { distance } from "../../map/pointers.js";
import { ghost, line, ring, sign } from "../../map/sketch.js";
import { position } from "./descriptions.js";

// A drag that overshoots by no more than this ends where the model's Move does.
const SNAP_PX = 16;
// A drag that passes the board's edge by no more than this, about a fingertip, ends at the edge.
const EDGE_PX = 24;
const MAX_WAYPOINTS = 50;

const rounded = (point) => point.map((length) => Number(length.toFixed(2)));
const heading = (from, to) => (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;

export function placeOf(element) {
  const { e, f } = element.transform.baseVal.getItem(0).matrix;
  return [e, f];
}

export function measureDrag(start) {
  return (at) => ({ drawing: [line(start, at)], reading: { words: inches(distance(start, at)) } });
}

const shifted = (point, from, to) => rounded(point.map((length, axis) => length + to[axis] - from[axis]));

/** Maps each piece's id to its value, leaving out any that another device removed during the drag. */
const byId = (pieces, values) =>
  Object.fromEntries(
    pieces.flatMap((piece, i) => (piece.isConnected ? [[piece.dataset.piece, values[i]]] : [])),
  );

/** Drags pieces to new places, with `pieces[0]` under the finger. They all stop when one reaches the edge. */
export function placeDrag(viewport, start, pieces) {
  const homes = pieces.map(placeOf);
  return (at) => {
    const shift = [0, 1].map((axis) => {
      const places = homes.map((home) => home[axis]);
      const most = viewport.size[axis] - Math.max(...places);
      return Math.min(Math.max(at[axis] - start[axis], -Math.min(...places)), most);
    });
    const goals = homes.map((home) => viewport.clamp(shifted(home, [0, 0], shift)));
    return {
      drawing: pieces.flatMap((piece, i) => [
        line(homes[i], goals[i]),
        ghost(piece, goals[i], piece.dataset.facing),
      ]),
      reading: { words: position(goals[0]) },
      gesture: { do: { type: "place", to: byId(pieces, goals) } },
    };
  };
}

/**
 * `route(at)` is the path of `pieces[0]`. The server says what the `move` costs, and draws it.
 * Each of a group goes as far as it may. Only a piece by itself leaves the board, if it is dragged well clear.
 */
function routeDrag(viewport, pieces, route, isPlotting) {
  const homes = pieces.map(placeOf);
  const isGroup = pieces.length > 1;
  return (at) => {
    const wanted = route(at);
    const isLeaving = distance(wanted.at(-1), viewport.clamp(wanted.at(-1))) * viewport.scale > EDGE_PX;
    const allowed = (point) => (isLeaving || isGroup ? point : viewport.clamp(point));
    const via = wanted.map(allowed);
    const routes = homes.map((home) => via.map((point) => allowed(shifted(point, homes[0], home))));
    const goals = routes.map((points) => points.at(-1));
    const move = {
      type: "move",
      to: byId(pieces, goals),
      via: byId(
        pieces,
        routes.map((points) => points.slice(0, -1)),
      ),
      slack: Number((SNAP_PX / viewport.scale).toFixed(2)),
      by_road: true,
      stop_short: isGroup,
    };
    const moveOn = JSON.parse(pieces[0].dataset.moveOn ?? "null");
    // biome-ignore lint/suspicious/noThenProperty: it is the name of the command's field.
    const command = moveOn ? { type: "move_on", ...moveOn, then: move } : move;
    const plannedMove = { is_plotting: true, models: Object.keys(move.to), via };
    return {
      drawing: [sign(via.at(-1), "", "aim")],
      move: { ...move, move_on: moveOn },
      gesture: isPlotting ? { set: { planned_move: plannedMove } } : { do: command },
    };
  };
}

export function moveDrag(viewport, start, pieces, isPlotting) {
  const home = placeOf(pieces[0]);
  return routeDrag(viewport, pieces, (at) => [shifted(home, start, at)], isPlotting);
}

/** Drags a waypoint of a plotted path. Dragging the last one adds a leg, and any other is shifted. */
export function waypointDrag(viewport, start, pieces, via, index) {
  const kept = index === via.length - 1 && via.length < MAX_WAYPOINTS ? via.length : index;
  const route = (at) => [...via.slice(0, kept), shifted(via[index], start, at), ...via.slice(kept + 1)];
  return routeDrag(viewport, pieces, route, true);
}

/** Turns a monster. The handle is behind its tail, so it faces away from the finger. */
export function turnDrag(piece) {
  const home = placeOf(piece);
  return (at) => {
    const facing = Math.round(heading(at, home));
    return {
      drawing: [line(home, at), ghost(piece, home, facing)],
      gesture: { do: { type: "face", model: piece.dataset.piece, facing } },
    };
  };
}

/** Drags a point of a missile's route, or its aiming point together with the blast rings. */
export function handleDrag(viewport, start, handle) {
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

/** Finds the spot for a model that joins the map, which a tap there would also give. */
export function spotDrag(viewport) {
  return (at) => {
    const spot = rounded(viewport.clamp(at));
    return { drawing: [sign(spot, "", "aim")], reading: { words: position(spot) }, gesture: { at: spot } };
  };
}
