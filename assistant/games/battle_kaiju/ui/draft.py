"""Holds the Battle Kaiju action that a player has chosen on one device, but not yet sent."""

from typing import Literal, Self

from pydantic import Field

from assistant.engine.models import Id
from assistant.games.battle_kaiju.rules import battles, cards
from assistant.games.battle_kaiju.rules.state import Figure, Gait, Scenery, State
from assistant.web.play.draft import BaseDraft

Plan = Literal["melee", "special", "range", "throw", "grab", "demolish", "move"]


class Draft(BaseDraft):
    """A player's unsent action. `scored` is the attacker's roll, and `stays` means it will not move first.

    `subjects` (figure ids) and `team` say what the open dialog is about.
    """

    view_fields = BaseDraft.view_fields | {"subjects", "team"}
    dialogs = (
        *BaseDraft.dialogs,
        *("hit_or_heal", "correct_kaiju", "edit_card", "team", "vehicles", "missing_rules", "correct_turn"),
    )

    kaiju: Id | None = None
    plan: Plan | None = None
    thing: Scenery = "building"
    gait: Gait = "walk"
    stays: bool = False
    target: Id | None = None
    distance: cards.Spaces | None = None
    scored: int | None = None

    subjects: tuple[Id, ...] = Field(default=(), max_length=50)
    team: Id | None = None

    @property
    def is_aimed(self) -> bool:
        """Says whether the chosen action needs a target."""
        return self.plan in ("melee", "special", "range", "throw")

    @property
    def unassigned_dice(self) -> tuple[str, ...]:
        return () if self.scored is None else (str(self.scored),)

    def drop_unassigned_die(self) -> Self:
        return self.with_changes(scored=None)

    def actor(self, state: State) -> Figure | None:
        """Returns the kaiju that is acting, or else the selected one, or else the first that can act."""
        if state.phase != "play" or state.is_over:
            return None
        if state.acting:
            return state.figures[state.acting.kaiju]
        waiting = {kaiju.id: kaiju for kaiju in state.waiting(state.team)}
        return waiting.get(self.kaiju or "") or next(iter(waiting.values()), None)

    def valid_for(self, state: State) -> Self:
        done = sum(figure.has_acted for figure in state.figures.values()) - bool(state.acting)
        draft = self.reset_if_moved_on(state.phase, state.round, state.team, done)
        kaiju = draft.actor(state)
        if draft.kaiju != (kaiju and kaiju.id):
            draft = (draft.cleared() if draft.kaiju else draft).with_changes(kaiju=kaiju and kaiju.id)
        enemies = [enemy.id for enemy in state.enemies_of(kaiju)] if kaiju else []
        subjects = tuple(each for each in draft.subjects if each in state.figures)
        team = draft.team if draft.team in {each.name for each in state.teams} else None
        is_empty = (
            not team
            if draft.dialog == "team"
            else draft.dialog in ("correct_kaiju", "edit_card") and not subjects
        )
        return draft.with_changes(
            plan=kaiju and draft._plan_for(state, kaiju),
            target=draft.target if draft.target in enemies else None,
            scored=draft.scored if draft.scored in battles.SCORES.get(state.rules.battle_dice, ()) else None,
            subjects=subjects,
            team=team,
            dialog=None if is_empty else draft.dialog,
        )

    def _plan_for(self, state: State, kaiju: Figure) -> Plan | None:
        if state.acting and state.acting.has_grabbed and kaiju.holding:
            return "throw"
        is_possible = {
            "throw": kaiju.holding is not None,
            "grab": kaiju.holding is None and self.thing != "bridge",
            "move": state.acting is None,
        }
        return self.plan if is_possible.get(self.plan or "", True) else None
