"""A monster's movement phase: walking, contact, stomping and leaving."""

from functools import cached_property

from assistant.games.ogre import facts, fire, stomp, verdict
from assistant.games.ogre.commands import StartOverrun, Stomp
from assistant.games.ogre.monster import feeding_turns_left
from assistant.games.ogre.movement import Leave
from assistant.web.ogre.draft import Draft, toggled
from assistant.web.ogre.tasks.moving import Offer, going_on
from assistant.web.ogre.tasks.task import Attempt, Marks, Task, as_sent


class Striding(Task):
    template = "stride"

    def tap(self, thing: str) -> Draft:
        if thing in self.state.monsters:
            return self.draft
        return self.draft.but(picked=toggled(self.draft.picked, thing))

    @cached_property
    def underfoot(self) -> list[str]:
        """What he may stomp: the map's suggestions, which a tap on the map or the roster adds to or drops."""
        touched = facts.fixtures_underfoot(self.state, self.monster) or []
        suggested = [thing for thing in touched if stomp.stomps_left(self.state, self.monster, thing)]
        tapped = [thing for thing in self.draft.picked if thing in self.state.ground.outlines]
        return [thing for thing in (*suggested, *tapped) if (thing in suggested) != (thing in tapped)]

    @cached_property
    def command(self) -> Stomp | None:
        blocks = tuple(thing for thing in self.underfoot if thing in self.state.ground.blocks)
        return Stomp(monster=self.monster.id, targets=blocks) if blocks else None

    @cached_property
    def structure_stomps(self) -> list[tuple[str, Attempt]]:
        """Every stomp that he has left on each structure, as one step."""
        offers = []
        for structure in (thing for thing in self.underfoot if thing in self.state.structure_points):
            times = max(1, stomp.stomps_left(self.state, self.monster, structure))
            label = f"Stomp the {self.state.name(structure).lower()}{f' ×{times}' if times > 1 else ''}"
            offers.append((label, self.trying(Stomp(monster=self.monster.id, targets=(structure,) * times))))
        return offers

    @cached_property
    def contact(self) -> Offer | None:
        if not self.picked_units:
            return None
        holders = tuple(unit.id for unit in self.picked_units)
        labels = ", ".join(unit.label for unit in self.picked_units)
        return f"Overrun {labels}", as_sent(StartOverrun(movers=(self.monster.id,), holders=holders))

    @cached_property
    def onward(self) -> Offer | None:
        return going_on(self.state, [self.monster])

    @cached_property
    def leaving(self) -> dict[str, object] | None:
        """Offered once he could have been anywhere, and while the map does not rule it out."""
        attempt = self.trying(Leave(models=(self.monster.id,)))
        return attempt.command if self.state.turn > 1 and not attempt.preview.objections else None

    @cached_property
    def craters(self) -> list[tuple[int, int]]:
        """With no position, the players say which fresh crater he stands in: its number and turns left."""
        if self.monster.at:
            return []
        left = [feeding_turns_left(self.state, self.monster, crater) for crater in self.state.craters]
        return [(number, turns) for number, turns in enumerate(left) if turns]

    @cached_property
    def is_unopposed(self) -> bool:
        return verdict.is_unopposed(self.state)

    @cached_property
    def marks(self) -> Marks:
        return Marks(
            picked=(*self.underfoot, *(unit.id for unit in self.picked_units)),
            reach={
                unit.id: fire.reach_to(self.state, unit, self.monster.id)
                for unit in self.units
                if unit.is_ready and self.state.kind(unit).attack
            },
            rings=self.focus_rings or self.rings_around(self.monster),
            drag="move",
            draggable=(self.monster.id,),
        )
