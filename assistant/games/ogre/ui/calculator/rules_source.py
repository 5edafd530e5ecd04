"""Finds the rules and monsters that the calculator uses: those of a game, or of the library."""

from collections.abc import Collection
from dataclasses import dataclass, field

from assistant.engine.objections import Refusal
from assistant.games.ogre.advice.parse_question import quoted, with_monsters, with_units
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, standard_rulebook
from assistant.games.ogre.ui.library.lookups import library_kinds, library_monsters, rule_sets
from assistant.session import NoSuchGame, Snapshot
from assistant.web.context import service


@dataclass(frozen=True, slots=True)
class RulesSource:
    """The rules and monsters that the calculator uses. With a `fault`, the standard rules are shown."""

    rules: Rulebook
    monsters: dict[str, MonsterKind]
    rule_sets: dict[str, str] = field(default_factory=dict)
    game: Snapshot | None = None
    fault: str | None = None

    def rules_with(self, named: Collection[str]) -> Rulebook:
        """Returns the rules with only the named monsters added, since the others may not suit these rules."""
        if self.fault:
            raise Refusal("unknown_id", self.fault)
        own = {key: self.monsters[key] for key in self.monsters.keys() - self.rules.monsters if key in named}
        return with_monsters(self.rules, dict(sorted(own.items()))) if own else self.rules

    def species(self, kind: str) -> MonsterKind:
        """Looks up a kind of monster, and falls back on the first if it is unknown."""
        return self.monsters.get(kind) or next(iter(self.monsters.values()))

    @property
    def monster_in_play(self) -> str | None:
        return next((each.kind for each in self.game.state.monsters.values()), None) if self.game else None


def find_source(game_id: str, rule_set: str) -> RulesSource:
    fault = None
    if game_id:
        try:
            game = service().open(game_id)
            if game.game.id == "ogre":
                return RulesSource(game.state.rules, game.state.rules.monsters, game=game)
            fault = f"These odds are not for {game.game.title}. Choose other rules."
        except NoSuchGame as error:
            fault = f"{error} Or choose other rules."
    kept = rule_sets()
    if rule_set and rule_set not in kept:
        fault = f"The library has no rule set {quoted(rule_set)}. Choose other rules."
    rules = kept[rule_set].rulebook if rule_set in kept else standard_rulebook()
    names = {key: each.name for key, each in kept.items()}
    monsters = library_monsters() | rules.monsters
    return RulesSource(with_units(rules, library_kinds(), monsters), monsters, names, fault=fault)
