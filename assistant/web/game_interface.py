"""Defines what a game provides to the web layer: its views, blueprints and library sections."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from assistant.engine.rule_text import RuleText
from assistant.engine.settings import Settings
from assistant.web.library.describe_changes import FieldLabeller, no_field_labels
from assistant.web.play.controller import PlayController

View = Callable[[str], ResponseReturnValue]


@dataclass(frozen=True, slots=True)
class LibrarySection:
    """A section of the library page, which lists the items in one folder. `about` describes an item.

    `editor` is the editor's base URL, `new` labels its button, and `if_empty` shows when there are no items.
    `links` are the labels of any other buttons, by address. With `copies_directly`, Copy needs no editor.
    """

    folder: str
    title: str
    about: Callable[[Any], str]
    editor: str | None = None
    new: str = ""
    if_empty: str = ""
    labeller: FieldLabeller = no_field_labels
    links: Mapping[str, str] = field(default_factory=dict)
    lists_shipped: bool = True
    copies_directly: bool = False


@dataclass(frozen=True, slots=True)
class GamePages:
    """The web pages of one kind of game. `house_rules` takes a saved game's id, and `set_up` a scenario's.

    With no `set_up` or `house_rules` of its own, a game gets the shared page, made from its `settings`.
    `editor` is the base URL of its scenario editor, to which /ID or /new is added. `quick_start` takes a
    scenario's id, and answers Play on the home page for a game that has more to do than start. A route of
    `blueprints` must be under /games/ID, /new/SCENARIO or one of the `addresses` in the game's `GameInfo`.
    """

    play: PlayController
    rule_texts: Callable[[], Mapping[str, RuleText]]
    settings: type[Settings] = Settings
    set_up: View | None = None
    quick_start: View | None = None
    house_rules: View | None = None
    editor: str | None = None
    new_scenario: str = "New map"
    scenario_labeller: FieldLabeller = no_field_labels
    sections: Sequence[LibrarySection] = ()
    blueprints: Sequence[Blueprint] = ()
