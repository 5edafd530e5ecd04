"""The house rules of Megazilla. Each setting settles a point that the published rules leave open."""

from typing import Annotated, Literal

from assistant.engine.settings import Setting, Settings
from assistant.geometry.grids import GridName

_GRIDS = {"hex": "hexes", "square8": "squares, with diagonals", "square4": "squares, without diagonals"}
_FAR_EDGE = {"at_finish": "when it wins", "any_time": "at any time"}
_RUBBLE = {"all": "all of it", "monster_only": "only blocks that the monster entered"}


class HouseRules(Settings):
    damage_to_win: Annotated[Literal[75, 100], Setting("MZ-R1", "Damage that kills the monster")] = 75
    grid: Annotated[GridName, Setting("MZ-R3", "The map’s grid", _GRIDS)] = "hex"
    far_edge: Annotated[
        Literal["at_finish", "any_time"], Setting("MZ-R4", "The monster must be on the far edge", _FAR_EDGE)
    ] = "at_finish"
    rubble_counts: Annotated[
        Literal["all", "monster_only"], Setting("MZ-R6", "City rubble that counts", _RUBBLE)
    ] = "all"
    opening_hand: Annotated[Literal[0, 4], Setting("MZ-R9", "Cards dealt as the monster is placed")] = 0
    jets_must_move: Annotated[bool, Setting("MZ-R11", "A Jet must move every turn")] = True
    long_range_double: Annotated[
        bool, Setting("MZ-R14", "A unit that fired a shell does close damage too")
    ] = True
    friendly_fire: Annotated[bool, Setting("MZ-R15", "Shells and missiles destroy JDF units")] = False
    trample: Annotated[bool, Setting("MZ-R16", "The monster destroys non-air units on its path")] = False
    slow_is_permanent: Annotated[bool, Setting("MZ-R21", "A slowed monster stays slow when it heals")] = False
    reserve_visible: Annotated[bool, Setting("MZ-R24", "The JDF’s reserve is face up")] = False
