"""The state of a game of Battle Kaiju: the teams, their figures, and whose turn it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from assistant.engine.models import Id, suggest_or_list
from assistant.games.battle_kaiju.rules.cards import MAX_HITS, Card, ShortName, Tally
from assistant.games.battle_kaiju.rules.codes import UNKNOWN_ID
from assistant.games.battle_kaiju.rules.house_rules import HouseRules

TEAM_SIZE = 3
VEHICLES = 2
RAMPAGE_CARDS = 3

Gait = Literal["walk", "fly", "burrow"]
Missile = Literal["building", "vehicle"]
Scenery = Literal["building", "vehicle", "bridge"]
AttackKind = Literal["melee", "special", "range"]
Action = Literal["battle", "melee", "special", "range", "grab_throw", "demolish"]
Round = Annotated[int, Field(ge=1, le=1_000_000)]


@dataclass(frozen=True, slots=True)
class Team:
    """One player's team. `place` is its seat at the table, which does not depend on who goes first."""

    name: ShortName
    place: Annotated[int, Field(ge=1, le=4)]
    rampage: Tally = RAMPAGE_CARDS
    assist_card: ShortName | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    """A miniature on the board: a kaiju, or an assist card that can be wounded.

    `ready_round` is when it can fire again, and `counter` is its Burrowing & Flying counter.
    """

    id: Id
    team: str
    card: Card
    is_assist: bool = False
    wounds: Annotated[int, Field(ge=0, le=MAX_HITS)] = 0
    holding: Missile | None = None
    ready_round: Round = 1
    counter: Tally = 0
    has_acted: bool = False

    @property
    def name(self) -> str:
        return self.card.name


@dataclass(frozen=True, slots=True)
class Acting:
    """The kaiju that has moved or grabbed, and has not yet finished its action."""

    kaiju: str
    announced: Action | None
    has_grabbed: bool = False


@dataclass(frozen=True, slots=True)
class State:
    """The whole game. `teams` are in playing order, `team` is to play, and `pool` holds undrafted cards."""

    rules: HouseRules
    teams: Annotated[tuple[Team, ...], Field(min_length=2, max_length=4)]
    team: str
    phase: Literal["draft", "set_up", "play"] = "draft"
    round: Round = 1
    pool: Mapping[Id, Card] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)
    acting: Acting | None = None
    vehicles_destroyed: Annotated[int, Field(ge=0, le=VEHICLES)] = 0

    def figure(self, figure_id: str) -> Figure:
        if figure_id not in self.figures:
            raise UNKNOWN_ID(f"There is no figure “{figure_id}”{suggest_or_list(figure_id, self.figures)}")
        return self.figures[figure_id]

    def team_named(self, name: str) -> Team:
        teams = {team.name: team for team in self.teams}
        if name not in teams:
            raise UNKNOWN_ID(f"There is no team “{name}”{suggest_or_list(name, teams)}")
        return teams[name]

    def hits_to_ko(self, figure: Figure) -> int:
        """BK-R3: returns the hits that knock the figure out, from its card or else the house rules."""
        return figure.card.hits_to_ko or self.rules.hits_to_ko

    def is_out(self, figure: Figure) -> bool:
        return figure.wounds >= self.hits_to_ko(figure)

    def figures_of(self, team: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.team == team]

    def surviving_kaiju(self, team: str) -> list[Figure]:
        return [each for each in self.figures_of(team) if not (each.is_assist or self.is_out(each))]

    def waiting(self, team: str) -> list[Figure]:
        """Returns the team's kaiju that have yet to act in this round."""
        return [kaiju for kaiju in self.surviving_kaiju(team) if not kaiju.has_acted]

    def enemies_of(self, kaiju: Figure) -> list[Figure]:
        return [each for each in self.figures.values() if each.team != kaiju.team and not self.is_out(each)]

    def rounds_to_wait(self, kaiju: Figure) -> int:
        return max(0, kaiju.ready_round - self.round)

    @property
    def teams_left(self) -> list[str]:
        return [team.name for team in self.teams if self.surviving_kaiju(team.name)]

    @property
    def is_over(self) -> bool:
        return self.phase == "play" and len(self.teams_left) < 2

    @property
    def winner(self) -> str | None:
        return next(iter(self.teams_left), None) if self.is_over else None

    @property
    def vehicle_holders(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.holding == "vehicle"]

    @property
    def vehicles_on_board(self) -> int:
        return VEHICLES - self.vehicles_destroyed - len(self.vehicle_holders)

    def with_figure(self, figure: Figure) -> Self:
        return replace(self, figures={**self.figures, figure.id: figure})

    def with_team(self, team: Team) -> Self:
        return replace(self, teams=tuple(team if old.name == team.name else old for old in self.teams))
