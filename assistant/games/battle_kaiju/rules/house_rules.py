"""The house rules of Battle Kaiju. Each setting settles a point that the published rules leave open."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.settings import Setting, Settings
from assistant.games.battle_kaiju.rules.cards import MAX_HITS

BattleDice = Literal["highest", "total", "highest_then_second"]

_READINGS = {
    "highest": "the better die",
    "total": "both dice added",
    "highest_then_second": "the better die, then the other",
}
_VEHICLE_ATTACKS = {"4+": "on 4+", "automatic": "with no roll"}
_WAITS = {"card": "the distance, unless the card has a table", "distance": "always the distance"}


class HouseRules(Settings):
    battle_dice: Annotated[BattleDice, Setting("BK-R1", "A battle is won by", _READINGS)] = "highest"
    defender_hits_back: Annotated[
        Literal["never", "outright", "always"],
        Setting("BK-R2", "A winning defender hits back", {"outright": "but not on a tie"}),
    ] = "never"
    hits_to_ko: Annotated[
        int,
        Field(ge=1, le=MAX_HITS),
        Setting("BK-R3", "Hits for a KO, where a card has no figure", is_fixed=True),
    ] = 3
    activation: Annotated[
        Literal["team", "alternate"],
        Setting("BK-R7", "A turn is for", {"team": "the whole team", "alternate": "one kaiju"}),
    ] = "team"
    binding_announcement: Annotated[bool, Setting("BK-R8", "An announced action is binding")] = True
    grab_and_throw: Annotated[
        Literal["one_action", "two_actions"], Setting("BK-R11", "Grabbing and throwing are")
    ] = "one_action"
    throw_needs_sight: Annotated[bool, Setting("BK-R12", "A throw needs line of sight")] = True
    vehicle_attack: Annotated[
        Literal["4+", "automatic"], Setting("BK-R14", "An attacked vehicle is destroyed", _VEHICLE_ATTACKS)
    ] = "4+"
    range_wait: Annotated[
        Literal["card", "distance"], Setting("BK-R16", "The wait after a range attack is", _WAITS)
    ] = "card"
