"""Compares a game's forces with the miniatures that the players own, and builds a force from those."""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import reduce
from operator import or_

from assistant.games.ogre.rules.rulebook.stats import UnitKind
from assistant.games.ogre.rules.setup.forces import ForceCost, price_force
from assistant.games.ogre.rules.setup.lineup import Lineup, LineupSide
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS

# A fighting kind that the ready-made force lacks is bought as if it had this share of that force's points.
_NEWCOMER_SHARE = 0.03


def needs_a_miniature(kind: UnitKind) -> bool:
    return not (kind.is_off_board or kind.arms_train)


def _free_miniatures(entry: LineupSide) -> Counter[str]:
    """Counts what a side gets without buying it. Reinforcements that repeat count for one turn of them."""
    free = Counter(entry.free) + Counter(model.kind for model in entry.side.fixed)
    for model in entry.side.fixed:
        free.update(model.aboard)
    for each in entry.side.reinforcements:
        free += reduce(or_, map(Counter, each.rolls), Counter(each.force))
    return free


def shortfall(lineup: Lineup, owned: Mapping[str, int]) -> dict[str, int]:
    """Counts by kind the miniatures that the players lack, for all sides together."""
    needed = sum((Counter(entry.force) + _free_miniatures(entry) for entry in lineup.sides), Counter[str]())
    short = needed - Counter(owned)
    return {
        key: short[key] for key, kind in lineup.rules.units.items() if short[key] and needs_a_miniature(kind)
    }


def build_force(lineup: Lineup, side: str, owned: Mapping[str, int] | None = None) -> dict[str, int]:
    """Spends a side's budget on a mixed force, from the miniatures `owned` or else from everything.

    Another side keeps a force that its player has chosen. One that is still empty or ready-made picks from
    the collection in turn with this side, so that its share is left for it.
    """
    kinds, others = lineup.rules.units, [entry for entry in lineup.sides if entry.side.id != side]
    stock = Counter(dict.fromkeys(kinds, MAX_MODELS) if owned is None else owned)
    stock.update({key: MAX_MODELS for key, kind in kinds.items() if not needs_a_miniature(kind)})
    free = sum(map(_free_miniatures, lineup.sides), Counter[str]())
    monsters = sum(bool(entry.monster) + len(entry.more_monsters) for entry in lineup.sides)
    room = MAX_MODELS - free.total() - monsters - sum(sum(entry.force.values()) for entry in others)
    own = _Buyer(lineup, lineup.side(side), stock, room)
    picks = [own.picks()]
    if owned is not None:
        stock -= free
        for entry in others:
            if entry.bill.points and Counter(entry.force) != Counter(entry.side.force):
                stock -= Counter(entry.force)
            else:
                picks.append(_Buyer(lineup, entry, stock, room).picks(stops_at_ogres=True))
    for _ in heapq.merge(*picks):
        pass
    own.spend_the_change()
    return {key: own.force[key] for key in kinds if own.force[key]}


class _Buyer:
    """Buys one side's force a model at a time, from a `stock` that other sides may be drawing on."""

    def __init__(self, lineup: Lineup, entry: LineupSide, stock: Counter[str], room: int) -> None:
        self.rules, self.entry, self.stock, self.room = lineup.rules, entry, stock, room
        self.kinds, self.force = lineup.rules.units, Counter[str]()
        self.usual = +Counter(entry.side.force)
        paid = self.usual - Counter(infantry=entry.side.free_squads)
        self.usual_points = {key: number * self.kinds[key].cost for key, number in paid.items()}
        self.for_sale = [key for key, kind in self.kinds.items() if kind.cost]

    def _bill(self, force: Mapping[str, int]) -> ForceCost:
        bill, mines = self.entry.bill, self.entry.choice.minefields
        return price_force(self.rules, self.entry.side, force, bill.budget, bill.uses_armour_units, mines)

    def _take(self, key: str, in_place_of: str | None = None) -> bool:
        """Adds a model if there is one to be had, and if the force is then no less legal than it was."""
        force = self.force + Counter([key]) - Counter([in_place_of] if in_place_of else [])
        if self.stock[key] <= 0 or force.total() > self.room:
            return False
        before, after = self._bill(self.force), self._bill(force)
        if (
            after.points > max(after.budget, before.points)
            or after.missile_points > after.missile_cap
            or after.short_by > before.short_by
            or after.has_extra_infantry
            or after.not_for_sale != before.not_for_sale
        ):
            return False
        self.stock.subtract(force)
        self.stock.update(self.force)
        self.force = force
        return True

    def picks(self, stops_at_ogres: bool = False) -> Iterator[float]:
        """Buys until it can buy no more. After each model it yields how far on it is, in rising order.

        With `stops_at_ogres`, a side whose ready-made force is all Ogres takes nothing else.
        """
        side, kinds = self.entry.side, self.kinds
        free = ["infantry"] * side.free_squads
        free += [key for key in self.usual.elements() if not kinds[key].cost]
        for number, key in enumerate(free):
            self._take(key)
            yield number / len(free) - 1
        needed = {*side.least_spend.kinds} if side.least_spend else set()
        wanted = [key for key in self.for_sale if needed & {*self.rules.words_for(key)}]
        while self._bill(self.force).short_by and self._take_next(wanted):
            yield self._share_spent()
        for ogre in (key for key in self.usual.elements() if kinds[key].is_ogre):
            self._take_ogre_like(ogre)
            yield self._share_spent()
        is_all_ogres = bool(self.usual) and all(kinds[key].is_ogre for key in self.usual)
        ogres = [key for key in self.for_sale if kinds[key].is_ogre]
        fighters = [
            key
            for key in self.for_sale
            if key in self.usual_points or (kinds[key].attack and not kinds[key].laser)
        ]
        choices = [ogres] * is_all_ogres
        if not (is_all_ogres and stops_at_ogres):
            choices += [fighters, ogres, list(self.for_sale)]
        for choice in choices:
            while self._take_next(choice):
                yield self._share_spent()

    def _share_spent(self) -> float:
        return self._bill(self.force).points / (self.entry.bill.budget or 1)

    def _take_ogre_like(self, usual: str) -> bool:
        """Takes the ready-made force's Ogre, or else the one that is nearest to it in price."""
        ogres = [key for key, kind in self.kinds.items() if kind.is_ogre]
        ogres.sort(key=lambda key: (key != usual, abs(self.kinds[key].cost - self.kinds[usual].cost)))
        return any(map(self._take, ogres))

    def _take_next(self, choice: list[str]) -> bool:
        """Takes the kind that is furthest behind its share, and strikes off those that cannot be had."""
        newcomer = _NEWCOMER_SHARE * (sum(self.usual_points.values()) or 1)

        def lead(key: str) -> float:
            bought = self.force[key] - self.entry.side.free_squads * (key == "infantry")
            return (bought + 0.5) * self.kinds[key].cost / (self.usual_points.get(key) or newcomer)

        for key in sorted(choice, key=lead):
            if self._take(key):
                return True
            choice.remove(key)
        return False

    def spend_the_change(self) -> None:
        """Trades models for dearer ones while the budget allows. Ogres and free squads are kept."""
        dearest_first = sorted(self.for_sale, key=lambda key: -self.kinds[key].cost)
        while (change := self.entry.bill.budget - self._bill(self.force).points) > 0:
            paid = self.force - Counter(infantry=self.entry.side.free_squads)
            trades = (
                (new, old)
                for new in dearest_first
                for old in paid
                if self.kinds[old].cost and not (self.kinds[old].is_ogre or self.kinds[new].is_ogre)
                if 0 < self.kinds[new].cost - self.kinds[old].cost <= change
            )
            if not any(self._take(new, old) for new, old in trades):
                return
