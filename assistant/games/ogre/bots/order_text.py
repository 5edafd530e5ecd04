"""Puts a bot's order into words that a person can carry out with a tape."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.engine.formatting import counted, listed
from assistant.engine.models import FrozenModel
from assistant.engine.text import inches, join_text, say
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.put_back_list import compass_direction, describe_position, tapes_to
from assistant.games.ogre.rules.combat import cruise_missiles
from assistant.games.ogre.rules.combat.blast import Explode
from assistant.games.ogre.rules.combat.breath import Breathe
from assistant.games.ogre.rules.combat.cruise_missiles import Intercept, Launch, LetThrough
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.combat.overrun import EndOverrun, OverrunPass
from assistant.games.ogre.rules.combat.overrun_attacks import OverrunFire
from assistant.games.ogre.rules.combat.ramming import Ram
from assistant.games.ogre.rules.combat.stomp import Stomp
from assistant.games.ogre.rules.combat.train_wrecks import CutRails, MendRails
from assistant.games.ogre.rules.combat.weapons import label_of
from assistant.games.ogre.rules.common_objections import PHASE_NAMES
from assistant.games.ogre.rules.monster import Heal, SetOrder
from assistant.games.ogre.rules.monster_feeding import Feed
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.hazards import CorrectTravel, Dive
from assistant.games.ogre.rules.movement.leave_board import Leave
from assistant.games.ogre.rules.movement.riders import Dismount
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.movement.train_speed import SetSpeed, speed_words
from assistant.games.ogre.rules.setup import reserves
from assistant.games.ogre.rules.setup.reinforce import Reinforce, force_in_words, way_in
from assistant.games.ogre.rules.solo import RollTemper
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.turn import NextPhase, Recover, RollToStart
from assistant.games.ogre.rules.victory.verdict import EndGame
from assistant.geometry.plane import Edge


@dataclass(frozen=True, slots=True)
class MoveInstruction:
    """The instruction for moving one model. `words` is a sentence, and `way` and `tapes` its short form."""

    path: MovePath
    words: str
    way: str
    tapes: list[tuple[float, Edge]]


@dataclass(frozen=True, slots=True)
class OrderText:
    words: str
    moves: tuple[MoveInstruction, ...] = ()


def order_text(state: State, order: BotOrder) -> OrderText:
    command = order.command
    if not isinstance(command, movement.Move):
        return OrderText(_attack_text(state, command) or _other_order_text(state, order))
    paths = [
        movement.path_of(state, each, command) for each in state.models.values() if each.id in command.to
    ]
    moves = tuple(_move_instruction(state, path, order.toward.get(path.model.id, "")) for path in paths)
    return OrderText(f"Move {len(moves)} models." if moves[1:] else moves[0].words, moves)


def _move_instruction(state: State, path: MovePath, toward: str) -> MoveInstruction:
    model, bounds = path.model, state.bounds
    distance = inches(path.length) if path.length > 0.05 else "a nudge"
    way = say("{} {}", distance, compass_direction(path.facing))
    if edge := state.entry_edge(model):
        far, other = tapes_to(bounds, path.route[0])[edge in ("west", "east")]
        way = say("enters by the {} edge, {} from the {}, and goes {}", edge, inches(far), other, way)
    ways = [way, *filter(None, [toward])]
    ways += ["by way of " + describe_position(bounds, at) for at in path.route[1:-1]]
    if path.leaves_by:
        tapes, end, remarks = [], [], [f"off the {path.leaves_by} edge"]
    else:
        tapes, end = tapes_to(bounds, path.end), ["to " + describe_position(bounds, path.end)]
        remarks = [f"facing {compass_direction(path.facing)}"] if state.is_giant(model) else []
        remarks += [f"in contact with {state.name(path.meets)}"] if path.meets else []
    words = say("{}: {}.", state.name(model.id), join_text(", ", [*ways, *end, *remarks]))
    return MoveInstruction(path, words, join_text(", ", [*ways, *remarks]), tapes)


def _guns_firing(state: State, firers: tuple[str, ...], shots: Mapping[str, int]) -> str:
    """Writes a phrase such as "H1 and H2 fire", with the number of shots if a gun fires only some."""

    def label(firer: str) -> str:
        number = shots.get(firer)
        unit = state.units.get(firer)
        if unit:
            is_some = number and state.kind(unit).is_infantry and number < unit.squads
            return f"{counted(number or 0, 'squad')} of {unit.label}" if is_some else unit.label
        return label_of(state, firer) + (f" ×{number}" if number and number > 1 else "")

    return f"{listed(map(label, firers))} {'fire' if firers[1:] else 'fires'}"


def _attack_text(state: State, command: FrozenModel) -> str | None:
    name = state.name
    match command:
        case Fire(firers=firers):
            how = (" one by one" if command.one_by_one else " together") if firers[1:] else ""
            return f"{_guns_firing(state, firers, command.shots)}{how} at {name(command.target)}."
        case Breathe():
            return f"{name(command.monster)} breathes {command.strength} at {name(command.target)}."
        case Stomp():
            return f"{name(command.monster)} stomps {listed(map(name, dict.fromkeys(command.targets)))}."
        case OverrunFire(firers=firers) if firers[0] in state.monsters:
            does = f"breathes {command.breath} at" if command.breath else "stomps"
            return f"{name(firers[0])} {does} {'one squad of ' * command.one_squad}{name(command.target)}."
        case OverrunFire():
            return f"{_guns_firing(state, command.firers, command.shots)} at {name(command.target)}."
        case Ram():
            return f"{name(command.rammer)} rams {name(command.target)}."
        case Launch():
            where = ", to explode " + describe_position(state.bounds, command.at) if command.at else ""
            return say("{} is launched{}.", name(command.launcher), where)
        case Intercept():
            spent = f", with {command.energy} energy" if command.by in state.monsters else ""
            return f"{name(command.by)} shoots at the missile{spent}."
        case Explode():
            at = cruise_missiles.current_flight(state).at
            return say("The missile explodes{}.", " " + describe_position(state.bounds, at) if at else "")
    return None


def _other_order_text(state: State, order: BotOrder) -> str:
    name, command = state.name, order.command
    match command:
        case NextPhase():
            return f"End the {PHASE_NAMES[state.phase]} phase."
        case Reinforce():
            return _reinforce_text(state, command)
        case SetSpeed():
            return say("The train will go {} in its next turn.", speed_words(state.rules, command.speed))
        case Dismount():
            return f"{name(command.unit)} dismounts."
        case CutRails() | MendRails():
            return f"{name(command.unit)} {'cuts' if isinstance(command, CutRails) else 'mends'} the rails."
        case Heal():
            return f"{name(command.monster)} heals {command.points or 'all he can'}."
        case SetOrder(order="keep"):
            return f"{name(command.monster)} will heal to keep his body at {command.body} or more."
        case RollTemper():
            return f"{name(command.monster)} rolls to see if he goes berserk."
        case Feed():
            return f"{name(command.monster)} feeds on the wreck of {name(command.wreck)}."
        case Leave():
            return f"Take {listed(map(name, command.models))} off the board."
        case Dive():
            verb = "submerges" if command.is_submerged else "surfaces"
            return f"{listed(map(name, command.models))} {verb}."
        case CorrectTravel(is_berserk=False):
            return f"{listed(map(name, command.models))} calms down."
    return _FIXED_WORDS.get(type(command), f"{state.scenario.side(order.side).name}: carry on.")


def _reinforce_text(state: State, command: Reinforce) -> str:
    reserve = state.reserves[(reserves.first_due(state) or 0) if command.reserve is None else command.reserve]
    if reserve.plan.when == "by_roll":
        return f"Roll for reinforcements, which enter {way_in(state, reserve)}."
    where = ", near " + describe_position(state.bounds, command.at) if command.at else ""
    return say(
        "Bring on {}, {}{}.", force_in_words(state.rules, reserve.waiting), way_in(state, reserve), where
    )


_FIXED_WORDS: dict[type[FrozenModel], str] = {
    RollToStart: "Roll to see who moves first.",
    Recover: "Roll for recovery.",
    OverrunPass: "Hold fire in this round.",
    EndOverrun: "The overrun ends.",
    LetThrough: "Let the missile through.",
    EndGame: "The game ends here.",
}
