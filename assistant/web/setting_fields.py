"""The form field in which a setting is shown and typed. Every game's house rules form is made of these."""

from dataclasses import dataclass
from typing import Any

from assistant.engine.settings import Setting
from assistant.engine.text import LengthUnit
from assistant.web.number_box import BoxKind, NumberBox


def box_for_setting(setting: Setting, unit: LengthUnit = "in", value: Any = None) -> NumberBox | None:
    """Returns the box in which a setting is typed, or None if the setting is not a number with limits."""
    if setting.limits is None:
        return None
    kind: BoxKind = "length" if setting.is_length else "number"
    if setting.value_type == "integer":
        kind = "whole_inches" if setting.is_length else "whole"
    least, most = setting.limits
    return NumberBox(least=least, most=most, kind=kind, unit=unit if setting.is_length else "in", value=value)


@dataclass(frozen=True, slots=True)
class SettingField:
    """The form field for one setting. It counts as changed if its `text` differs from `base_text`."""

    setting: Setting
    name: str
    text: str
    base_text: str
    box: NumberBox | None

    @property
    def is_changed(self) -> bool:
        return self.text != self.base_text

    def read(self, label: str = "") -> Any:
        """Returns the number or choice in the field, or else its text. Raises Refusal for a bad number."""
        text = self.text.strip()
        if self.box:
            return self.box.read(text, label)
        return next((choice for choice in self.setting.choices if str(choice) == text), text)
