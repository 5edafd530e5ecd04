"""Says which models an order is for as a person would, since miniatures may have no numbers on them."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby

from assistant.engine.formatting import listed
from assistant.engine.text import capitalized
from assistant.games.ogre.bots.landmarks import Landmark
from assistant.games.ogre.bots.legal_moves import model_position
from assistant.games.ogre.put_back_list import compass_direction
from assistant.games.ogre.rules.state import Model, State, Unit
from assistant.games.ogre.rules.tally.words import noun_for, plural, sentence, some
from assistant.geometry.plane import Point

# Models are "the nearest" only if the next is this many inches further off, so that the eye can tell.
CLEAR_GAP = 0.5
# Words such as "furthest west", and a measure that is least for the places that they mean.
Ranking = tuple[str, Callable[[Point], float]]
Ids = frozenset[str]


def rankings(state: State, landmarks: Sequence[Landmark]) -> list[Ranking]:
    """Lists the ways to pick some models out by where they stand, the plainest first."""

    def distance(landmark: Landmark, sign: int, at: Point) -> float:
        return sign * math.dist(at, landmark.nearest(at))

    def behind(angle: float, at: Point) -> float:
        return at[1] * math.cos(angle) - at[0] * math.sin(angle)

    def by_distance(marks: Sequence[Landmark]) -> Iterator[Ranking]:
        for mark in marks:
            name = short.get(mark.name) or mark.name.replace("the nearest ", "any ", 1)
            yield f"nearest {name}", partial(distance, mark, 1)
            yield f"furthest from {name}", partial(distance, mark, -1)

    def by_compass(first: int) -> Iterator[Ranking]:
        for way in range(first, 360, 90):
            yield f"furthest {compass_direction(way)}", partial(behind, math.radians(way))

    present = [model for model in state.models.values() if state.is_giant(model) and state.is_present(model)]
    monsters = [model for model in present if model.id in state.monsters]
    sorts = (monsters, "him"), ([model for model in present if model not in monsters], "the Ogre")
    short = {state.name(models[0].id): word for models, word in sorts if len(models) == 1}
    giants = [each for each in landmarks if each.sort == "model" and not each.is_small]
    others = [each for each in landmarks if each.sort in ("enemies", "scenery")]
    return [*by_distance(giants), *by_compass(0), *by_compass(45), *by_distance(others)]


def like_models(state: State, model: Model) -> list[Model]:
    """Lists the models on the table that could be taken for this one, which is among them."""
    if not isinstance(model, Unit) or state.is_giant(model) or state.is_train(model.id):
        return [model]
    kin = (each for each in state.units.values() if (each.side, each.kind) == (model.side, model.kind))
    return [each for each in kin if state.is_present(each) and not (each.rides or state.entry_edge(each))]


def leaders(ranking: Ranking, models: Sequence[Model]) -> Iterator[list[str]]:
    """Yields the ids of the first few models by a ranking, for each number that stands clear of the rest."""
    ranked = sorted((ranking[1](model_position(model)), model.id) for model in models)
    for number in range(1, len(ranked)):
        if ranked[number][0] - ranked[number - 1][0] >= CLEAR_GAP:
            yield [key for _, key in ranked[:number]]


class GroupNames:
    """Names the groups of one move. "Other" leaves out the models that earlier groups have `moved`."""

    def __init__(self, state: State, ways: Sequence[Ranking]) -> None:
        self._state, self._ways = state, ways
        self._alike = cache(lambda key: frozenset(each.id for each in like_models(state, state.model(key))))
        self._picks = cache(self._picks_among)

    def numbers_needed(self, models: Sequence[Model], moved: Ids) -> int:
        """Counts the models that would have to be given by their labels."""
        if self._state.entry_edge(models[0]):
            return 0
        return sum(len(kin) for kin in _by_kind(models) if not self._describe(kin, moved))

    def parts(self, models: Sequence[Model]) -> int:
        """Counts the phrases in a group's name, other than those for whole kinds."""
        if self._state.entry_edge(models[0]):
            return len(list(groupby(model.kind for model in models)))
        return sum(len(kin) < len(self._alike(kin[0].id)) for kin in _by_kind(models))

    def name(self, models: Sequence[Model], moved: Ids) -> str:
        """Names a group. Models that enter the board are counted, in the order given."""
        state = self._state
        if state.entry_edge(models[0]):
            runs = groupby(models, lambda each: each.kind)
            return sentence(listed(self._counted(list(run)) for _, run in runs))
        whole, parts = [], []
        for kin in _by_kind(models):
            if kin[1:] and len(kin) == len(self._alike(kin[0].id)):
                whole.append(kin)
            else:
                parts.append(self._describe(kin, moved) or self._labelled(kin))
        every = ["all the " + listed(self._mass_noun(kin[0]) for kin in whole)] if whole else []
        if len(whole) == 1 and len(whole[0]) == 2:
            every = ["both " + plural(self._noun(whole[0][0]))]
        return sentence(listed([*parts, *every])) if parts else capitalized(every[0])

    def _describe(self, kin: list[Model], moved: Ids) -> str | None:
        """Picks out some models of one kind without their labels, if any true words will."""
        state, first, alike = self._state, kin[0], self._alike(kin[0].id)
        if state.is_giant(first) or state.is_train(first.id):
            return listed(state.name(model.id) for model in kin)
        other = "other " * bool(alike & moved)
        if len(alike - moved) == len(kin):
            return f"the {other}{self._mass_noun(first) if kin[1:] else self._noun(first)}"
        if where := self._picks(alike - moved).get(frozenset(model.id for model in kin)):
            which = f"{len(kin)} {other}{plural(self._noun(first))}" if kin[1:] else other + self._noun(first)
            return f"the {which} {where}"
        return None

    def _picks_among(self, ids: Ids) -> dict[Ids, str]:
        """Gives the plainest words for each set of these models that some ranking picks out."""
        models = [self._state.model(key) for key in ids]
        return {frozenset(each): way[0] for way in reversed(self._ways) for each in leaders(way, models)}

    def _labelled(self, kin: list[Model]) -> str:
        labels = " ".join(model.label for model in kin)
        return f"{some(len(kin), self._noun(kin[0]))} ({labels})"

    def _counted(self, kin: list[Model]) -> str:
        state = self._state
        if state.is_giant(kin[0]) or state.is_train(kin[0].id):
            return listed(state.name(model.id) for model in kin)
        return some(len(kin), self._noun(kin[0]))

    def _noun(self, model: Model) -> str:
        """Gives the noun for what moves as one, which for infantry is a group of squads."""
        return noun_for(self._state.rules.units[model.kind]).replace("squad of ", "group of ", 1)

    def _mass_noun(self, model: Model) -> str:
        noun = self._noun(model)
        return noun.removeprefix("group of ") if noun.startswith("group of ") else plural(noun)


def _by_kind(models: Sequence[Model]) -> list[list[Model]]:
    kinds = dict.fromkeys(model.kind for model in models)
    return [[model for model in models if model.kind == kind] for kind in kinds]
