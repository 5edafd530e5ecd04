"""GZ-13: carries a monster over from one game to the next."""

from dataclasses import dataclass

from flask import abort

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.rulebook.stats import MonsterKind
from assistant.games.ogre.rules.setup.scenario import OgreScenario, Side
from assistant.games.ogre.rules.state import Monster, State
from assistant.web.context import service


@dataclass(frozen=True, slots=True)
class CampaignMonster:
    """A monster that survived an earlier game, with that game's final state."""

    game_id: str
    game_name: str
    state: State
    monster: Monster

    @property
    def species(self) -> MonsterKind:
        return self.state.species(self.monster)

    def side_in(self, scenario: OgreScenario) -> Side | None:
        """Chooses the monster's default side in a scenario, preferring one with the same kind of monster."""
        sides = [side for side in scenario.sides if takes_a_monster(scenario, side)]
        return min(
            sides, key=lambda side: (side.monster != self.monster.kind, not side.monster), default=None
        )


def takes_a_monster(scenario: OgreScenario, side: Side) -> bool:
    """Whether a side can have a monster. With no victory conditions, any side may bring one."""
    return side.monster is not None or scenario.victory is None


def load_campaign_monster(game_id: str, monster_id: str) -> CampaignMonster:
    snapshot = service().open(game_id)
    state = snapshot.state
    if not isinstance(state, State):
        abort(404)
    monster = state.monster(monster_id)
    if monster.is_dead:
        raise Refusal("monster_dead", f"{state.name(monster.id)} is dead, and fights no more battles.")
    return CampaignMonster(snapshot.id, snapshot.name, state, monster)
