"""Tells the page what a path would cost while a model is being dragged. Nothing is stored."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from flask import Blueprint

from assistant.engine.formatting import counted
from assistant.engine.right_to_left import RightToLeftNames, has_direction
from assistant.engine.steps import Step
from assistant.engine.text import capitalized, in_unit, inches, join_text, say
from assistant.games.ogre.rules.movement import hazards, movement, stopping_point
from assistant.games.ogre.rules.movement.route_cost import TerrainEvent, can_gain_from_roads, move_runs_out_at
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.movement.train_runs import TrainRun
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.move_on import MoveOn
from assistant.games.ogre.rules.tally.words import names_of
from assistant.games.ogre.ui.play.record_sheets import short_name
from assistant.geometry.plane import part_of_route, point_along, rounded
from assistant.storage.find_player_text import player_texts_in
from assistant.web.context import service
from assistant.web.json_body import read_body
from assistant.web.length_units import device_unit

blueprint = Blueprint("ogre_path_cost", __name__)
MAX_NOTES = 5


class PathQuestion(movement.Move):
    """A move to price. With `move_on`, it is priced in the later phase that dragging it would begin."""

    move_on: MoveOn | None = None


@blueprint.post("/games/<game_id>/path")
def path_cost(game_id: str) -> dict[str, Any]:
    snapshot, asked = service().open(game_id), read_body(PathQuestion)
    state = snapshot.state
    if asked.move_on:
        state = snapshot.game.apply(state, MoveOn(side=asked.move_on.side, phase=asked.move_on.phase), Step())
    return describe_move(state, asked)


def describe_move(state: State, command: movement.Move) -> dict[str, Any]:
    """Describes a move for the map: the first model's cost as `words`, and notes and paths for all."""
    ways = [movement.path_of(state, model, command) for model in movement.movers_of(state, command)]
    codes = [
        set() if command.stop_short else {each.code for each in movement.path_objections(state, path)}
        for path in ways
    ]
    lead, notes = ways[0], []
    for path, broken in zip(ways, codes, strict=True):
        own = [*_notes(state, path), *["too far"] * ("too_far" in broken and path is not lead)]
        if run := movement.train_run(state, path.model, command):
            own += _train_notes(state, run)
            broken |= {each.code for each in run.objections(state)}
        label = short_name(state, path.model)
        for note in (in_unit(each, device_unit()) for each in own):
            notes.append(f"{label}: {note}" if ways[1:] else capitalized(note))
    notes[:0] = _shortfalls(ways, command) if command.stop_short else ()
    if notes[MAX_NOTES:]:
        notes[MAX_NOTES - 1 :] = [f"and {len(notes) - MAX_NOTES + 1} more"]
    move_left = 0 if lead.model.travel.is_held else lead.move_left(state)
    words = say("{} of {}", inches(lead.course.cost), inches(move_left))
    words += ", too far" * ("too_far" in codes[0]) + ", off the board" * bool(lead.leaves_by)
    typed = RightToLeftNames(player_texts_in({"state": state}) if any(map(has_direction, notes)) else ())
    return {
        "words": in_unit(words, device_unit()),
        "notes": [typed.shown(in_unit(note, device_unit())) for note in (*_cost_lines(state, lead), *notes)],
        "is_warning": any(codes),
        "paths": [_drawing(state, path, broken) for path, broken in zip(ways, codes, strict=True)],
    }


def _train_notes(state: State, run: TrainRun) -> Iterator[str]:
    if run.reverses:
        yield "cannot reverse at this speed" if any(run.objections(state)) else "reverses"
    if run.enemies:
        yield f"runs into {names_of(state, run.enemies)}"
    elif run.is_derailed:
        yield "runs off the rails"


def _shortfalls(paths: list[MovePath], command: movement.Move) -> Iterator[str]:
    """Counts the models of a group that stop short of their goals, and those that stay."""
    short = sum(math.dist(path.end, command.to[path.model.id]) > 0.1 for path in paths if path.length)
    if short:
        yield f"{short} {'stops' if short == 1 else 'stop'} short"
    if staying := sum(not path.length for path in paths):
        yield f"{staying} cannot move"


def _cost_lines(state: State, path: MovePath) -> Iterator[str]:
    """Itemizes a path's cost, such as "2″ clear + 2″ woods ×2". A path wholly in the open gets no line."""
    lengths: Counter[tuple[str, float]] = Counter()
    for leg in path.course.legs:
        lengths[leg.way, leg.rate] += round(leg.length * 1000)
    parts = [
        say("{} {}{}", inches(length / 1000), way, f" ×{rate:g}" * (rate != 1))
        for (way, rate), length in lengths.items()
        if length >= 50
    ]
    if climb := sum(leg.climb for leg in path.course.legs):
        parts.append(say("{} to climb", inches(climb)))
    if parts and (climb or lengths.keys() != {("clear", 1)}):
        yield join_text(" + ", parts)
    if path.keeps_to_road and can_gain_from_roads(state, path.model):
        yield say("All on the road: {} more Move", inches(state.rules.movement.road_bonus))


def _notes(state: State, path: MovePath) -> Iterator[str]:
    if path.model.travel.is_held:
        yield "stuck" if path.model.travel.is_stuck else "its move is over"
    yield from dict.fromkeys(_describe_event(state, path, event) for event in _events(path))
    if path.meets:
        yield f"overruns {state.name(path.meets)}"
    elif path.course.cost > path.move_left(state) + 0.3 and not path.is_too_far(state):
        yield say("may always go {}", inches(state.rules.movement.least_move))


def _events(path: MovePath) -> list[TerrainEvent]:
    """Lists the terrain events on a path, including a halt at a bank that lies just beyond its end."""
    met = path.course.events_of("barred", "stop", "risk", "fall", "break")
    return [*met, path.halt] if path.halt and path.halt.kind == "wait" else met


def _describe_event(state: State, path: MovePath, event: TerrainEvent) -> str:
    if event.kind == "risk":
        worst = state.rules.movement.mishap_roll
        effect = hazards.mishap_effect(state, path.model, event.what)
        return f"roll for {event.what}: {effect} on {worst} or less"
    if event.kind == "fall":
        dice = stopping_point.fall_dice(state, path.model, event.levels)
        harm = f", {dice} {'die' if dice == 1 else 'dice'} of damage" * bool(dice)
        enemies = stopping_point.enemies_landed_on(state, path, event)
        under = ", ".join(state.name(enemy.id) for enemy in enemies)
        return f"drops {counted(event.levels, 'level')}{f' onto {under}' * bool(under)}{harm}"
    if event.kind == "break":
        return f"breaks {state.name(event.what)}"
    return {"barred": "cannot ", "stop": "stops in the ", "wait": "halts at "}[event.kind] + event.what


def _drawing(state: State, path: MovePath, broken: set[str]) -> dict[str, Any]:
    """Gives the data that draws a path: its legs styled by cost, the part out of reach, and event symbols."""
    route, length = path.route, path.length
    spent_at = move_runs_out_at(state, path.model, path.course) if "too_far" in broken else None
    spent_at = 0 if path.model.travel.is_held else spent_at
    legs = [
        (leg.start, leg.end, "slow" if leg.rate > 1 else "on-road" if leg.way == "road" else "even")
        for leg in path.course.legs
    ]
    signs = [(leg.start, "▲") for leg in path.course.legs if leg.climb]
    by_kind = {"barred": "✕", "risk": "?", "stop": "■", "wait": "■", "fall": "▼", "break": "✕"}
    signs += [(event.at, by_kind[event.kind]) for event in _events(path) if event.kind != "stop"]
    if spent_at is not None:
        legs.append((spent_at, length, "beyond"))
        signs.append((spent_at, "0"))
    return {
        "model": path.model.id,
        "end": path.end,
        "facing": path.facing,
        "legs": [
            {"kind": kind, "points": [rounded(point) for point in part_of_route(route, start, end)]}
            for start, end, kind in legs
        ],
        "signs": [{"at": rounded(point_along(route, at)), "sign": sign} for at, sign in signs],
    }
