"""Chooses the heading that each scenario and saved game has on the home page, without loading any game.

A game may have one variant that is shown as a game of its own. Its template `home/variant.html` sets the
variant's `id`, `title`, `banner` and `featured` scenario. The macros `takes_scenario` and `takes_game` there
write something for whatever belongs to it.
"""

import json
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from flask import current_app
from jinja2 import TemplateNotFound

from assistant.engine.game import SCENARIOS, Scenario
from assistant.engine.objections import Refusal
from assistant.session import GameListing
from assistant.web.context import service


@dataclass(frozen=True, slots=True)
class Heading:
    """A game or its variant, as players see it. `banner` is the name of a static file."""

    id: str
    title: str
    banner: str | None


@dataclass(frozen=True, slots=True)
class ScenarioGroup:
    """The scenarios under one heading: the shipped ones, with the featured first, and the players' own."""

    heading: Heading
    shipped: dict[str, Scenario]
    own: dict[str, Scenario]


def _variant_of(kind: str) -> Any:
    with suppress(TemplateNotFound):
        return current_app.jinja_env.get_template(f"{kind}/home/variant.html").module
    return None


def _heading(kind: str, variant: Any = None) -> Heading:
    if variant:
        return Heading(variant.id, variant.title, variant.banner)
    kinds = service().kinds
    has_banner = kind in kinds and (kinds.infos[kind].static_folder / "banner.svg").exists()
    return Heading(kind, kinds.title_of(kind), f"{kind}/banner.svg" if has_banner else None)


@cache
def _shipped_data(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def scenario_groups(kind: str, scenarios: Mapping[str, Scenario]) -> list[ScenarioGroup]:
    """Sorts a game's scenarios under its own heading and, if it has a variant, under that one's."""
    info, variant = service().kinds.infos[kind], _variant_of(kind)
    shipped = service().library.folder(SCENARIOS).shipped
    groups = [ScenarioGroup(_heading(kind), {}, {})]
    groups += [ScenarioGroup(_heading(kind, variant), {}, {})] if variant else []
    featured = [variant.featured] if variant else []
    for key in dict.fromkeys((*featured, *info.leading_scenarios, *scenarios)):
        if key in scenarios and scenarios[key].game == kind and key not in info.unlisted_scenarios:
            path = shipped.get(key)
            whole = variant and (_shipped_data(path) if isinstance(path, Path) else scenarios[key])
            group = groups[bool(variant and variant.takes_scenario(whole).strip())]
            (group.shipped if path else group.own)[key] = scenarios[key]
    return groups


def heading_of(game: GameListing) -> Heading:
    variant = _variant_of(game.kind) if game.kind in service().kinds else None
    return _heading(game.kind, variant if variant and _is_of_variant(game) else None)


@lru_cache(maxsize=4096)
def _is_of_variant(game: GameListing) -> bool:
    """Asks the variant about a game's stored state. One that cannot be read keeps the main heading."""
    journal = service().journal
    with suppress(Refusal, ValueError), service().database.reading():
        if journal.has_game(game.id):
            state = journal.packed(journal.step(game.id, journal.game(game.id).head)).state
            return bool(_variant_of(game.kind).takes_game(json.loads(state)).strip())
    return False
