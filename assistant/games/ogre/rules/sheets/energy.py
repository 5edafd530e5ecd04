"""Enters a monster's breaths and meals in his energy ledger, with no target or phase (GZ-35)."""

from collections.abc import Iterator
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.ogre.rules.combat.breath import energy_objections
from assistant.games.ogre.rules.command_fields import MayAllowHealing, Positive
from assistant.games.ogre.rules.monster import absorb_energy, spend_energy, update_monster
from assistant.games.ogre.rules.state import State


class SpendBreath(FrozenModel):
    """Spends a monster's `energy` on a breath that was rolled elsewhere."""

    type: Literal["spend_breath"] = "spend_breath"
    monster: Id
    energy: Positive


def breath_objections(state: State, command: SpendBreath) -> Iterator[Objection]:
    return energy_objections(state, state.monster_on_board(command.monster), command.energy, "GZ-14")


@rule_for(SpendBreath, breath_objections)
def spend_breath(state: State, command: SpendBreath, step: Step) -> State:
    monster = state.monsters[command.monster]
    text = f"{state.name(monster.id)} spends {command.energy} energy on a breath."
    step.log("breathe", text, "GZ-14", monster.id)
    return update_monster(state, spend_energy(monster, command.energy, "breath"), step, "GZ-14")


class Absorb(MayAllowHealing):
    """Gives a monster `energy`, as from a reactor, a wrecked Ogre or a crater."""

    type: Literal["absorb"] = "absorb"
    monster: Id
    energy: Positive


@rule_for(Absorb)
def absorb(state: State, command: Absorb, step: Step) -> State:
    monster = state.monster_on_board(command.monster)
    step.log("feed", f"{state.name(monster.id)} absorbs {command.energy} energy.", "GZ-35", monster.id)
    return update_monster(state, absorb_energy(state, monster, command.energy), step, "GZ-35")
