"""Puts a bot's order into words that a person can carry out with a tape."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from assistant.engine.formatting import counted, listed
from assistant.engine.models import FrozenModel
from assistant.engine.text import join_text, say
from assistant.games.ogre.bots.directions import describe_place
from assistant.games.ogre.bots.move_groups import MoveGroup, move_groups
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.rules.combat import cruise_missiles
from assistant.games.ogre.rules.combat.blast import Explode
from assistant.games.ogre.rules.combat.breath import Breathe
from assistant.games.ogre.rules.combat.cruise_missiles import Intercept, Launch, LetThrough
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.combat.overrun import EndOverrun, OverrunPass, StartOverrun
from assistant.games.ogre.rules.combat.overrun_attacks import OverrunFire
from assistant.games.ogre.rules.combat.ramming import Ram
from assistant.games.ogre.rules.combat.stomp import Stomp
from assistant.games.ogre.rules.combat.train_wrecks import CutRails, MendRails
from assistant.games.ogre.rules.combat.weapons import label_of
from assistant.games.ogre.rules.common_objections import PHASE_NAMES
from assistant.games.ogre.rules.monster import Heal, SetOrder
from assistant.games.ogre.rules.monster_feeding import Feed
from assistant.games.ogre.rules.movement.hazards import CorrectTravel, Dive
from assistant.games.ogre.rules.movement.infantry import Merge, Split
from assistant.games.ogre.rules.movement.leave_board import Leave
from assistant.games.ogre.rules.movement.photo_rolls import RollForTerrain
from assistant.games.ogre.rules.movement.riders import Dismount, Mount, TakeCover
from assistant.games.ogre.rules.movement.train_speed import SetSpeed, speed_words
from assistant.games.ogre.rules.setup import reserves
from assistant.games.ogre.rules.setup.reinforce import Reinforce, force_in_words, way_in
from assistant.games.ogre.rules.solo import RollTemper
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.words import name_with_the, noun_for, sentence, some
from assistant.games.ogre.rules.turn import NextPhase, Recover, RollToStart
from assistant.games.ogre.rules.victory.verdict import EndGame

# Up to this many guns are named one by one. More are counted by kind, and the map shows which they are.
MOST_GUNS_NAMED = 4


@dataclass(frozen=True, slots=True)
class OrderText:
    """An order in one sentence. For a move, that is the line of each of its `groups` in turn."""

    words: str
    groups: Sequence[MoveGroup] = ()


def order_text(state: State, order: BotOrder) -> OrderText:
    if groups := move_groups(state, order):
        lines = (say("{}: {}.", group.who, group.way) for group in groups)
        return OrderText(join_text(" ", lines), groups)
    return OrderText(_attack_text(state, order) or _other_order_text(state, order))


def _guns_firing(state: State, firers: tuple[str, ...], shots: Mapping[str, int]) -> str:
    """Writes a phrase such as "H1 and H2 fire", with the number of shots if a gun fires only some."""

    def label(firer: str) -> str:
        number = shots.get(firer)
        unit = state.units.get(firer)
        if unit:
            is_some = (
                number
                and state.kind(unit).is_infantry
                and (number < unit.squads or (number > 1 and not firers[1:]))
            )
            return f"{counted(number or 0, 'squad')} of {unit.label}" if is_some else unit.label
        return label_of(state, firer) + (f" ×{number}" if number and number > 1 else "")

    if len(firers) > MOST_GUNS_NAMED and all(firer in state.units for firer in firers):
        totals = Counter[str]()
        for unit in map(state.unit, firers):
            totals[noun_for(state.kind(unit))] += min(unit.squads, shots.get(unit.id, unit.squads))
        return sentence(f"{listed(some(number, noun) for noun, number in totals.items())} fire")
    is_plural = firers[1:] or (
        firers[0] in state.units
        and shots.get(firers[0], 1) > 1
        and state.kind(state.units[firers[0]]).is_infantry
    )
    return f"{listed(map(label, firers))} {'fire' if is_plural else 'fires'}"


def _attack_text(state: State, order: BotOrder) -> str | None:
    name, command = partial(name_with_the, state), order.command
    match command:
        case Fire(firers=firers):
            is_several = firers[1:] or (command.one_by_one and command.shots.get(firers[0], 1) > 1)
            how = (" one by one" if command.one_by_one else " together") if is_several else ""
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
            where = ", to explode " + describe_place(state, order.side, command.at) if command.at else ""
            return say("{} is launched{}.", name(command.launcher), where)
        case Intercept():
            spent = f", with {command.energy} energy" if command.by in state.monsters else ""
            return f"{name(command.by)} shoots at the missile{spent}."
        case Explode():
            at = cruise_missiles.current_flight(state).at
            return say("The missile explodes{}.", " " + describe_place(state, order.side, at) if at else "")
    return None


def _other_order_text(state: State, order: BotOrder) -> str:
    name, command = partial(name_with_the, state), order.command
    match command:
        case NextPhase():
            return f"End the {PHASE_NAMES[state.phase]} phase."
        case Reinforce():
            return _reinforce_text(state, command)
        case SetSpeed():
            return say("The train will go {} in its next turn.", speed_words(state.rules, command.speed))
        case Mount():
            return f"{name(command.unit)} mounts {name(command.vehicle)}."
        case Dismount():
            return f"{name(command.unit)} dismounts."
        case Split():
            return f"{name(command.unit)} splits off {counted(command.squads, 'squad')}."
        case Merge():
            return f"{listed(map(name, command.units))} merge into one group."
        case TakeCover():
            return f"{name(command.unit)} {'takes' if command.has_cover else 'leaves'} hard cover."
        case StartOverrun():
            verb = "overrun" if command.movers[1:] else "overruns"
            return f"{listed(map(name, command.movers))} {verb} {listed(map(name, command.holders))}."
        case RollForTerrain():
            return f"Roll for the {command.terrain}: {listed(map(name, command.models))}."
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
    where = ", about " + describe_place(state, reserve.side, command.at) if command.at else ""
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
