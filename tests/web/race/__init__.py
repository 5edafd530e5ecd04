"""The Race: the smallest whole game. The tests play it, and a new game can start as a copy of it.

The real games keep their `templates/` and `scenarios/` in the folders of those names at the project's root.
"""

from assistant.engine.game_info import GameInfo

INFO = GameInfo(
    __name__,
    id="race",
    title="The Race",
    tagline="Roll and add.",
    other_names=("Derby",),
    addresses=("/tracks",),
)
