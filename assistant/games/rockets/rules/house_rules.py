"""The house rules of Rockets & Rayguns. Each settles a point that the published rules leave open."""

from typing import Annotated, Literal

from assistant.engine.settings import Setting, Settings

_LEADER_BONUSES = {
    "others": "+1 with another Leader",
    "self_too": "+1, for a lone Leader too",
    "per_leader": "+1 for each other Leader",
}


class HouseRules(Settings):
    roll_direction: Annotated[
        Literal["low", "high"],
        Setting("RR-R1", "A roll succeeds", {"low": "on the figure or less", "high": "on high numbers"}),
    ] = "low"
    six_always_fails: Annotated[bool, Setting("RR-R2", "One face always fails, so Damage stops at 5")] = False
    leader_bonus: Annotated[
        Literal["others", "self_too", "per_leader"], Setting("RR-R4", "The Leader bonus", _LEADER_BONUSES)
    ] = "others"
    declare_all_first: Annotated[bool, Setting("RR-R5", "Every attack is declared before any roll")] = False
    screen_leaders: Annotated[bool, Setting("RR-R6", "Troops screen the Leaders in their hex")] = False
    minimum_move: Annotated[bool, Setting("RR-R9", "A slow unit may always move one hex")] = False
    fliers_overfly: Annotated[bool, Setting("RR-R10", "Fliers may pass over the enemy")] = False
    passengers: Annotated[
        Literal["exposed", "enclosed"], Setting("RR-R13", "Passengers of a War Rocket, DRAC or Ferry are")
    ] = "exposed"
    passengers_stack: Annotated[bool, Setting("RR-R15", "Passengers count towards the 6 in a hex")] = True
