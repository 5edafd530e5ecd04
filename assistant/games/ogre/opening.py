"""A new game, from a scenario and the players' choices."""

from typing import Literal

from assistant.engine.objections import Objected
from assistant.engine.steps import Step
from assistant.engine.values import Value
from assistant.games.ogre import turn
from assistant.games.ogre.deployment import Deploy, deploy
from assistant.games.ogre.forces import bill_for, muster
from assistant.games.ogre.rulebook import Count, Rulebook, standard_rulebook
from assistant.games.ogre.scenario import Budget, OgreScenario
from assistant.games.ogre.state import LedgerRow, Monster, State, Unit
from assistant.games.ogre.verdict import points_of


class Setup(Value):
    """The defenders' choices. With none, the ready-made force is deployed and the first turn begins."""

    force: dict[str, Count] | None = None
    budget: Budget | None = None
    deployment: Literal["auto", "by_hand", "none"] | None = None
    anyway: bool = False


def open_game(scenario: OgreScenario, setup: Setup, step: Step) -> State:
    rules = standard_rulebook()
    if scenario.monsters:
        monsters_too = {"monsters": rules.monsters | scenario.monsters}
        rules = Rulebook.model_validate(dict(rules) | monsters_too)
    defenders = next((side for side in scenario.sides if side.has_army), scenario.sides[0])
    force = defenders.force if setup.force is None else setup.force
    bill = bill_for(rules, defenders, force, defenders.budget if setup.budget is None else setup.budget)
    objections = [] if setup.force is None and setup.budget is None else list(bill.objections())
    if objections and not setup.anyway:
        raise Objected(objections)
    step.log(f"{scenario.title}: {defenders.name} field {bill.points} of {bill.budget} points.", "GZ-31")
    for objection in objections:
        step.override(objection.message, objection.rule)

    units: dict[str, Unit] = {}
    monsters = {}
    for side in scenario.sides:
        units = muster(rules, units, side.id, force if side is defenders else side.force)
        if side.monster:
            species = rules.monsters[side.monster]
            energy = species.energy if side.energy is None else side.energy
            monsters[side.id] = Monster(
                side.id, side.monster, side.id, species.body, energy, (LedgerRow(1, energy),)
            )
    state = State(
        scenario,
        rules,
        side=defenders.id,
        phase="setup",
        turn=1,
        fielded={
            side.id: points_of(rules, (unit for unit in units.values() if unit.side == side.id))
            for side in scenario.sides
        },
        structure_points={
            structure.id: structure.structure_points for structure in scenario.board.structures
        },
        monsters=monsters,
        units=units,
    )
    state = deploy(state, Deploy(how=setup.deployment or "auto"), step)
    return state if setup.deployment in ("auto", "by_hand") else turn.advance(state, step)
