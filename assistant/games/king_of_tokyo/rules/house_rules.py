"""The house rules of King of Tokyo. Each setting settles a point that the published rules leave open."""

from typing import Annotated, Literal

from assistant.engine.settings import Setting, Settings


class HouseRules(Settings):
    advice: Annotated[bool, Setting("KT-R22", "Show advice")] = True
    entry: Annotated[
        Literal["always", "needs_attack"],
        Setting("KT-R1", "Entering an empty Tokyo", {"needs_attack": "needs an attack"}),
    ] = "always"
    bay_slides: Annotated[bool, Setting("KT-R8", "The Bay monster moves up to an empty City")] = False
    use_bay: Annotated[bool, Setting("KT-R9", "Five or six players use the Bay")] = True
    frenzy: Annotated[
        Literal["after_turn", "at_once"],
        Setting("KT-R12", "Frenzy’s extra turn starts", {"after_turn": "after this turn"}),
    ] = "after_turn"
    even_bigger_loss: Annotated[
        Literal["clamp", "lose_two"],
        Setting("KT-R14", "Losing Even Bigger", {"clamp": "cuts health to 10", "lose_two": "costs 2 health"}),
    ] = "clamp"
    two_player_energy: Annotated[
        bool, Setting("KT-R20", "With two players, Tokyo gives energy, not points")
    ] = False
