"""The short description of a game that can be read without importing its rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Final

SCENARIOS: Final = "scenarios"


@dataclass(frozen=True, slots=True)
class GameInfo:
    """What the program knows of a game before it is loaded. Each game's `__init__.py` has one, as `INFO`."""

    package: str
    id: str
    title: str
    # The line under the title on the home page.
    tagline: str
    # What else a file may call the game, besides its id and its title.
    other_names: tuple[str, ...] = ()
    # The game's folders in the library besides the scenarios, each with the word for one of its files.
    own_folders: Mapping[str, str] = field(default_factory=dict)
    # The first part of each address that the game's blueprints serve, other than /games and /new.
    addresses: tuple[str, ...] = ()
    # The label of each page that the top bar links to, by its address.
    top_links: Mapping[str, str] = field(default_factory=dict)
    # The shipped scenarios that come first in a list.
    leading_scenarios: tuple[str, ...] = ()
    # The shipped scenarios that are not battles to play, and are left out of lists.
    unlisted_scenarios: tuple[str, ...] = ()

    @property
    def library_folders(self) -> dict[str, str]:
        return {SCENARIOS: "scenario", **self.own_folders}

    @property
    def path(self) -> Path:
        return Path(str(files(self.package)))

    @property
    def static_folder(self) -> Path:
        return self.path / "ui" / "static"
