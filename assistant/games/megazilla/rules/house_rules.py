"""The option of each ruling that has one."""

from typing import Annotated, Literal

from assistant.engine.settings import SettingInfo, Settings
from assistant.geometry.grids import GridName

_GRIDS = {"hex": "hexes", "square8": "squares, with diagonals", "square4": "squares, without diagonals"}
_FAR_EDGE = {"at_finish": "when it wins", "any_time": "at any time"}
_RUBBLE = {"all": "all of it", "monster_only": "only blocks that the monster entered"}


class HouseRules(Settings):
    damage_to_win: Annotated[Literal[75, 100], SettingInfo("MZ-R1", "Damage that kills the monster")] = 75
    grid: Annotated[GridName, SettingInfo("MZ-R3", "The map’s grid", _GRIDS)] = "hex"
    far_edge: Annotated[
        Literal["at_finish", "any_time"],
        SettingInfo("MZ-R4", "The monster must be on the far edge", _FAR_EDGE),
    ] = "at_finish"
    rubble_counts: Annotated[
        Literal["all", "monster_only"], SettingInfo("MZ-R6", "City rubble that counts", _RUBBLE)
    ] = "all"
    opening_hand: Annotated[Literal[0, 4], SettingInfo("MZ-R9", "Cards dealt as the monster is placed")] = 0
    jets_must_move: Annotated[bool, SettingInfo("MZ-R11", "A Jet must move every turn")] = True
    long_range_double: Annotated[
        bool, SettingInfo("MZ-R14", "A unit that fired a shell does close damage too")
    ] = True
    friendly_fire: Annotated[bool, SettingInfo("MZ-R15", "Shells and missiles destroy JDF units")] = False
    trample: Annotated[bool, SettingInfo("MZ-R16", "The monster destroys non-air units on its path")] = False
    slow_is_permanent: Annotated[bool, SettingInfo("MZ-R21", "A slowed monster stays slow when it heals")] = (
        False
    )
    reserve_visible: Annotated[bool, SettingInfo("MZ-R24", "The JDF’s reserve is face up")] = False
