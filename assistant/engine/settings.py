"""A small game's house rules: a typed value whose fields say which ruling each one settles."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from pydantic import ConfigDict, Field
from pydantic.fields import FieldInfo

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.engine.rule_text import RuleSource
from assistant.engine.steps import Step

SettingValue = bool | int | str


@dataclass(frozen=True, eq=False)
class SettingInfo:
    """Annotates a field. `words` names its choices, and one that `is_fixed` cannot change during a game."""

    rule: str
    label: str
    words: Mapping[Any, str] = field(default_factory=dict)
    standing: RuleSource = "house"
    is_fixed: bool = False


@dataclass(frozen=True, slots=True)
class Setting:
    """With no `choices`, it is a whole number among `numbers`."""

    key: str
    ruling: SettingInfo
    default: SettingValue
    choices: tuple[SettingValue, ...]
    numbers: range

    def in_words(self, value: SettingValue) -> str:
        plain = ("yes" if value else "no") if isinstance(value, bool) else str(value).replace("_", " ")
        return self.ruling.words.get(value, plain)


class SetRules(FrozenModel):
    """Changes house rules: `{setting: value}`."""

    type: Literal["set_rules"] = "set_rules"
    changes: dict[str, SettingValue] = Field(max_length=100)


class Settings(FrozenModel):
    """Each field has a default and a `SettingInfo`, and is a bool, a Literal or an int with `ge` and `le`."""

    model_config = ConfigDict(strict=True)

    @classmethod
    def catalogue(cls) -> list[Setting]:
        return [_setting(key, info) for key, info in cls.model_fields.items()]

    def after(self, command: SetRules, step: Step) -> Self:
        """Logs each change. Raises ValidationError or Refusal."""
        after = self.model_validate({**dict(self), **command.changes})
        if after == self:
            raise Refusal("no_change", "Those are the house rules already.")
        for setting in self.catalogue():
            ruling, old, new = setting.ruling, getattr(self, setting.key), getattr(after, setting.key)
            if old == new:
                continue
            if ruling.is_fixed:
                raise Refusal("fixed_rule", f"“{ruling.label}” can be chosen only when a game is started.")
            change = f"{setting.in_words(old)} → {setting.in_words(new)}"
            step.log("after", f"House rule changed. {ruling.label}: {change}.", ruling.rule)
        return after


def _setting(key: str, info: FieldInfo) -> Setting:
    ruling = next(mark for mark in info.metadata if isinstance(mark, SettingInfo))
    choices = (False, True) if info.annotation is bool else get_args(info.annotation)
    ends = {end: getattr(mark, end) for mark in info.metadata for end in ("ge", "le") if hasattr(mark, end)}
    return Setting(
        key, ruling, info.default, choices, range(0) if choices else range(ends["ge"], ends["le"] + 1)
    )
