"""Describes the settings that players can change as house rules, and puts their values into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, Self, cast

from pydantic import ConfigDict, Field

from assistant.engine.commands import NO_CHANGE, defined_in
from assistant.engine.game import Game
from assistant.engine.models import FrozenModel, KeyPath, key_path_text
from assistant.engine.objections import RefusalCode
from assistant.engine.rule_text import RuleSource
from assistant.engine.schema_lookup import schemas_at
from assistant.engine.steps import Step
from assistant.engine.text import inches, join_text, say

FIXED_RULE = RefusalCode("fixed_rule", "That house rule can be chosen only when a game is started.")

SettingValue = bool | int | str


@dataclass(frozen=True, slots=True, eq=False)
class Setting:
    """One value that players can change, with its label, the id of its rule and the source of that rule."""

    rule: str
    label: str
    words: Mapping[Any, str] = field(default_factory=dict)  # These are shown in place of the choices.
    source: RuleSource = "house"
    is_fixed: bool = False  # A fixed setting can be chosen only when a game is started.
    is_length: bool = False
    change_words: str = ""  # These describe any change, if the values are too long to show.
    default: Any = None
    # A long list of settings is grouped by these. The subject is a unit, a terrain or a monster.
    chapter: str = ""
    subject: str = ""
    heading: str = ""
    # `in_model` fills these in. The type is JSON Schema's, such as "integer".
    place: KeyPath = ()
    value_type: str = ""
    choices: tuple[SettingValue, ...] = ()
    limits: tuple[float, float] | None = None

    @property
    def key(self) -> str:
        return key_path_text(self.place)

    @property
    def title(self) -> str:
        return f"{self.subject}: {self.label}" if self.subject else self.label

    def in_model(self, model: type[FrozenModel], place: KeyPath) -> Self:
        """Returns this setting with the type, choices and limits that a model has at a key path."""
        schema = next(iter(schemas_at(model, place)), {})
        value_type = schema.get("type", "")
        choices = (False, True) if value_type == "boolean" else tuple(schema.get("enum", ()))
        limits = (schema["minimum"], schema["maximum"]) if "maximum" in schema else None
        return replace(self, place=place, value_type=value_type, choices=choices, limits=limits)

    def in_words(self, value: Any) -> str:
        return (self.words and self.words.get(value)) or value_in_words(value, self.is_length)

    def change_in_words(self, old: Any, new: Any) -> str:
        """Describes a change, such as "4 → 5". For a table, it lists only the entries that differ."""
        if not (isinstance(old, dict) and isinstance(new, dict)):
            return self.change_words or say("{} → {}", self.in_words(old), self.in_words(new))
        keys = [key for key in old | new if old.get(key) != new.get(key)]
        changes = (_spaced(key) + " " + self.change_in_words(old.get(key), new.get(key)) for key in keys)
        return join_text("; ", changes)


def value_in_words(value: Any, is_length: bool = False) -> str:
    """Writes a JSON value as players read it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{_spaced(key)} {value_in_words(inner)}" for key, inner in value.items()) or "none"
    if isinstance(value, list):
        return join_text(", ", (value_in_words(each, is_length) for each in value)) or "none"
    if value is None:
        return "none"
    if is_length:
        return inches(value, 3)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def value_at(data: Any, place: KeyPath) -> Any:
    """Returns the value at a key path in JSON data, or None if there is none."""
    for step in place:
        if isinstance(data, list) and isinstance(step, int):
            data = data[step] if step < len(data) else None
        else:
            data = data.get(step) if isinstance(data, dict) else None
    return data


def changed_settings(settings: Iterable[Setting], before: Any, after: Any) -> list[tuple[Setting, str]]:
    """Returns each setting whose value differs, with a line such as "Heavy tank: Attack: 4 → 5"."""
    return [
        (setting, say("{}: {}", setting.title, setting.change_in_words(old, new)))
        for setting in settings
        if (old := value_at(before, setting.place)) != (new := value_at(after, setting.place))
    ]


class SettingsCatalogue:
    """The base of the one class in a game's rules package that lists the game's settings."""

    @classmethod
    def catalogue(cls) -> list[Setting]:
        raise NotImplementedError


def list_settings(game: Game[Any]) -> list[Setting]:
    """Lists any game's settings, in the order of its house rules page."""
    for value in defined_in(game.rules_package):
        is_catalogue = isinstance(value, type) and SettingsCatalogue in value.__mro__
        if is_catalogue and value not in (SettingsCatalogue, Settings):
            return cast(SettingsCatalogue, value).catalogue()
    return []


class SetRules(FrozenModel):
    """Changes house rules: `{setting: value}`."""

    type: Literal["set_rules"] = "set_rules"
    changes: dict[str, SettingValue] = Field(max_length=100)


class Settings(FrozenModel, SettingsCatalogue):
    """The base class for a flat model of house rules.

    Each field has a default, is annotated with a `Setting`, and is a bool, a Literal or an int with limits.
    """

    model_config = ConfigDict(strict=True)

    @classmethod
    def catalogue(cls) -> list[Setting]:
        return list(_settings_of_fields(cls))

    def after(self, command: SetRules, step: Step) -> Self:
        """Returns the changed house rules, and logs each change. Raises ValidationError or Refusal."""
        after = self.model_validate({**dict(self), **command.changes})
        if after == self:
            raise NO_CHANGE("Those are the house rules already.")
        for setting, line in changed_settings(self.catalogue(), dict(self), dict(after)):
            if setting.is_fixed:
                raise FIXED_RULE(f"“{setting.label}” can be chosen only when a game is started.")
            step.log("set_rules", say("House rule changed. {}.", line), setting.rule)
        return after


@cache
def _settings_of_fields(model: type[Settings]) -> list[Setting]:
    settings = []
    for key, info in model.model_fields.items():
        setting = next(mark for mark in info.metadata if isinstance(mark, Setting)).in_model(model, (key,))
        words = {choice: _spaced(choice) for choice in setting.choices if isinstance(choice, str)}
        settings.append(replace(setting, default=info.default, words={**words, **setting.words}))
    return settings
