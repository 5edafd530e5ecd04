"""The JDF's screens: deploying, and moving and firing while the monster's order is sealed."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import cached_property

from assistant.engine.formatting import mean
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.megazilla import odds
from assistant.games.megazilla.rules import cards_and_recruits, deployment, jdf_actions
from assistant.games.megazilla.rules.codes import OUT_OF_RANGE
from assistant.games.megazilla.rules.state import State, Unit
from assistant.games.megazilla.ui.base_task import BaseTask
from assistant.games.megazilla.ui.draft import Draft, Tool
from assistant.web.hex_map.view import BlockShading
from assistant.web.play.draft import toggled

MISSILES: tuple[Tool, ...] = ("cruise-missile", "nuke")


def tools_in(state: State) -> dict[Tool, int]:
    """Counts the units that are unmoved, and the guns and missiles that can still fire in this turn."""
    counts: dict[Tool, int] = {
        "shell": len(jdf_actions.ready_guns(state)) if state.phase != "missiles" else 0
    }
    counts |= {k: state.reserve.count(k) for k in MISSILES if not any(deployment.timing_objections(state, k))}
    left = {tool: count for tool, count in counts.items() if count}
    if state.board and state.phase == "move" and state.living:
        return {"move": sum(unit.at == unit.began for unit in state.living), **left}
    return left


class PickStackTask(BaseTask):
    """A task in which one tap picks a stack, and the next sends its units to a block."""

    def places(self, unit: Unit) -> Collection[str]:
        return deployment.places_for(self.state, unit.kind)

    @cached_property
    def _places(self) -> dict[str, Collection[str]]:
        return {unit.id: self.places(unit) for unit in self.picked}

    @property
    def reach(self) -> Collection[str]:
        return {block for places in self._places.values() for block in places}

    @property
    def outlined(self) -> Collection[str]:
        return {unit.at for unit in self.picked if unit.at} or super().outlined

    @property
    def outlined_units(self) -> list[Unit]:
        return [unit for unit in self.state.living if unit.at in self.outlined]

    def tap_block(self, block: str) -> Draft | FrozenModel:
        if self.picked and all(unit.at == block for unit in self.picked):
            return self.draft.cleared()
        able = [unit for unit in self.picked if block in self._places[unit.id] and unit.at != block]
        if able or (self.picked and not self.stack(block)):
            return jdf_actions.Move(to={unit.id: block for unit in able or self.picked})
        stack = tuple(unit.id for unit in self.stack(block))
        return self.draft.cleared().with_changes(picked=stack, is_whole_stack=True)

    def tap_unit(self, unit: Unit) -> Draft:
        """Narrows a picked stack to the tapped unit. Later taps add a unit to the selection, or remove it."""
        is_singled = self.draft.is_whole_stack and self.draft.picked != (unit.id,)
        picked = (unit.id,) if is_singled else toggled(self.draft.picked, unit.id)
        return self.draft.cleared().with_changes(picked=picked)


class DeployTask(PickStackTask):
    """The JDF's task of deploying units. During set-up it can also move those already placed."""

    panel = "deploy"

    @cached_property
    def ready(self) -> Counter[str]:
        return deployment.deployable(self.state)

    @property
    def offered(self) -> Collection[str]:
        return self.ready

    @property
    def kind(self) -> str | None:
        """Returns the kind to deploy. If there is only one kind of recruit, it need not be picked."""
        if self.draft.kind in self.ready:
            return self.draft.kind
        return next(iter(self.ready)) if len(self.ready) == 1 and self.state.phase == "recruit" else None

    @property
    def reach(self) -> Collection[str]:
        return deployment.places_for(self.state, self.kind) if self.kind else super().reach

    @property
    def focus(self) -> Collection[str]:
        return self.reach or tuple(self.state.board or ())

    def tap_block(self, block: str) -> Draft | FrozenModel:
        if kind := self.kind:
            return deployment.Deploy(kind=kind, at=block, count=self.ready[kind] if self.draft.is_all else 1)
        return super().tap_block(block) if self.state.phase == "setup" else BaseTask.tap_block(self, block)


class MoveAndFireTask(BaseTask):
    """The JDF's task while the order is sealed. It is used directly if there is no map, or nothing to do."""

    panel = "move_and_fire"
    tool: Tool | None = None

    @cached_property
    def tools(self) -> dict[Tool, int]:
        return tools_in(self.state)

    @property
    def jets(self) -> list[Unit]:
        return jdf_actions.unmoved_jets(self.state)


class MoveTask(PickStackTask, MoveAndFireTask):
    tool = "move"

    def places(self, unit: Unit) -> Collection[str]:
        return jdf_actions.destinations(self.state, unit)

    @property
    def focus(self) -> Collection[str]:
        return self.reach or {*self.around(self.state.speed), *(u.at for u in self.state.living if u.at)}

    @cached_property
    def close_in_move(self) -> jdf_actions.Move | None:
        """Returns a move of the picked or unmoved units towards the monster. Guns in range of it stay."""
        guns = jdf_actions.ready_guns(self.state)
        in_range = [gun for gun in guns if (self.state.distance_to_monster(gun.at) or 0) <= gun.stats.range]
        units = self.picked or [u for u in self.state.living if u.at == u.began and u not in in_range]
        moves = {unit.id: block for unit in units if (block := self._nearest(unit)) and block != unit.at}
        return jdf_actions.Move(to=moves) if moves else None

    def _nearest(self, unit: Unit) -> str | None:
        """Picks a block beside the monster's last position or, for the Scientist, just within sight."""
        wanted = 1 if unit.stats.damage else cards_and_recruits.LOOK_RANGE

        def drawbacks(block: str) -> tuple[int, bool, bool]:
            distance = self.state.distance_to_monster(block) or 0
            return abs(distance - wanted), distance < wanted, block != unit.at

        return min(self.places(unit), key=drawbacks, default=None)


class FireTask(MoveAndFireTask):
    def __init__(self, state: State, draft: Draft, tool: Tool) -> None:
        super().__init__(state, draft)
        self.tool = tool
        self.means = odds.blind_fire(state, tool)
        self.best_mean = max(self.means.values(), default=Fraction())

    @property
    def focus(self) -> Collection[str]:
        return self.means

    @property
    def shading(self) -> Mapping[str, BlockShading]:
        """Shades the blocks by mean damage for a Nuke, the only weapon for which they differ."""
        if self.tool != "nuke":
            return super().shading
        best, means = self.best_mean, self.means.items()
        return {block: BlockShading(float(each / best), mean(float(each))) for block, each in means}

    def tap_block(self, block: str) -> Draft | FrozenModel:
        return jdf_actions.Launch.model_validate({"kind": self.tool, "at": block})


class ShellTask(FireTask):
    @cached_property
    def guns(self) -> list[Unit]:
        return jdf_actions.ready_guns(self.state)

    @cached_property
    def _ranges(self) -> dict[str, set[str]]:
        board, guns = self.state.require_board(), [gun for gun in self.guns if gun in self.picked]
        return {gun.id: set(board.within(gun.at, gun.stats.range)) for gun in guns or self.guns if gun.at}

    @property
    def reach(self) -> Collection[str]:
        """Returns the whole range of the picked guns, or else the likely blocks that any gun covers."""
        covered = set[str]().union(*self._ranges.values())
        return covered if self.picked else covered.intersection(self.means)

    def tap_block(self, block: str) -> jdf_actions.Shell:
        """Fires the picked guns, or else the gun that covers the fewest of the monster's likely blocks."""
        able = [gun for gun, blocks in self._ranges.items() if block in blocks]
        if self.picked:
            return jdf_actions.Shell(at=dict.fromkeys(able or self.draft.picked, block))
        if not able:
            raise Refusal(OUT_OF_RANGE.code, f"No gun that can still fire has {block} in range (MZ-17).")
        able.sort(key=lambda gun: len(self._ranges[gun].intersection(self.means)))
        return jdf_actions.Shell(at=dict.fromkeys(able if self.draft.is_all else able[:1], block))

    def tap_unit(self, unit: Unit) -> Draft:
        picked = toggled(self.draft.picked, unit.id)
        return self.draft.with_changes(picked=picked) if unit in self.guns else self.draft


def move_or_fire_task(state: State, draft: Draft) -> BaseTask:
    """Picks the task for the chosen tool. A missile is never the default, because one tap fires it."""
    tools = tools_in(state) if state.board else {}
    tool = draft.tool if draft.tool in tools else next((t for t in tools if t not in MISSILES), None)
    if tool is None:
        return MoveAndFireTask(state, draft)
    if tool == "move":
        return MoveTask(state, draft)
    return (ShellTask if tool == "shell" else FireTask)(state, draft, tool)


class CountAttackersTask(BaseTask):
    panel = "count_attackers"
