"""The option of each ruling that has one."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.settings import SettingInfo, Settings
from assistant.games.battle_kaiju.rules.cards import MAX_HITS

Reading = Literal["highest", "total", "highest_then_second"]


class HouseRules(Settings):
    battle_dice: Annotated[
        Reading,
        SettingInfo(
            "BK-R1",
            "A battle is won by",
            {
                "highest": "the better die",
                "total": "both dice added",
                "highest_then_second": "the better die, then the other",
            },
        ),
    ] = "highest"
    defender_hits_back: Annotated[
        Literal["never", "outright", "always"],
        SettingInfo("BK-R2", "A winning defender hits back", {"outright": "but not on a tie"}),
    ] = "never"
    hits_to_ko: Annotated[
        int,
        Field(ge=1, le=MAX_HITS),
        SettingInfo("BK-R3", "Hits for a KO, where a card has no figure", is_fixed=True),
    ] = 3
    activation: Annotated[
        Literal["team", "alternate"],
        SettingInfo("BK-R7", "A turn is for", {"team": "the whole team", "alternate": "one kaiju"}),
    ] = "team"
    binding_announcement: Annotated[bool, SettingInfo("BK-R8", "An announced action is binding")] = True
    grab_and_throw: Annotated[
        Literal["one_action", "two_actions"], SettingInfo("BK-R11", "Grabbing and throwing are")
    ] = "one_action"
    throw_needs_sight: Annotated[bool, SettingInfo("BK-R12", "A throw needs line of sight")] = True
    vehicle_attack: Annotated[
        Literal["4+", "automatic"],
        SettingInfo(
            "BK-R14", "An attacked vehicle is destroyed", {"4+": "on 4+", "automatic": "with no roll"}
        ),
    ] = "4+"
    range_wait: Annotated[
        Literal["card", "distance"],
        SettingInfo(
            "BK-R16",
            "The wait after a range attack is",
            {"card": "the distance, unless the card has a table", "distance": "always the distance"},
        ),
    ] = "card"
