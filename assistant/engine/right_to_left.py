"""Isolates Hebrew or Arabic names in a sentence, so that the text around them is not drawn out of order.

Sentences are plain strings, so the names that players typed are found in them by their spelling.
"""

import re
from collections.abc import Iterable

# The blocks of Hebrew, Arabic and the other right-to-left scripts, and the right-to-left mark.
_RTL = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
RIGHT_TO_LEFT = re.compile(f"[{_RTL}]")
# In a name, one of these could close its isolate or turn the rest of the sentence round.
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")

_QUOTED = f"(?=[^“”]*[{_RTL}])[^“”]+(?=”)"
# For a name that is not known, such as a label since changed: its words, and a number or mark that ends it.
_RTL_WORDS = (
    f"[{_RTL}](?:[-\\d\u0300-\u036f\u200c\u200d.'’/]*[{_RTL}]| [\\d ]*[{_RTL}])*"
    r"\d*(?: \d+(?=[:,.!?](?!\d)|’s| ·|\s*$))?[!?]*"
)


def has_direction(text: str) -> bool:
    """Whether a text has right-to-left letters, or a character that sets a direction."""
    return bool(RIGHT_TO_LEFT.search(text) or DIRECTION_CONTROLS.search(text))


class RightToLeftNames:
    """Isolates right-to-left text in sentences, given the names and notes that players have typed.

    Other text in “quotation marks” counts as typed too, since that is how messages repeat their input.
    """

    def __init__(self, typed: Iterable[str] = ()) -> None:
        texts = {DIRECTION_CONTROLS.sub("", text).strip() for text in typed if RIGHT_TO_LEFT.search(text)}
        known = (
            "|".join(map(_whole_word_pattern, sorted(texts, key=lambda text: (-len(text), text)))) or "(?!)"
        )
        self._known = re.compile(known, re.IGNORECASE)
        # Unknown words straight after a known name are taken as more of that name.
        name = f"(?:{known})(?: (?!{known}){_RTL_WORDS})?|{_RTL_WORDS}"
        quoted = f"(?<=“)(?![^“”]*?(?:{known})){_QUOTED}"
        self._typed = re.compile(f"({quoted}|{name})", re.IGNORECASE)

    def is_part_of(self, text: str) -> bool:
        """Tells whether the text contains one of the players' names together with other words."""
        return self._known.search(text) is not None and not self._known.fullmatch(text.strip())

    def shown(self, text: str) -> str:
        """Puts each right-to-left name in the text into a Unicode isolate."""
        return self._typed.sub(lambda name: isolated(name[0]), DIRECTION_CONTROLS.sub("", text))


def _whole_word_pattern(text: str) -> str:
    """Makes a pattern that matches the text, but not inside a longer word or number."""
    before = f"(?<![{_RTL}])" if RIGHT_TO_LEFT.match(text) else r"(?<![\d.])" if text[0].isdigit() else ""
    after = r"(?!\d)" if text[-1].isdigit() else f"(?![{_RTL}])"
    return before + re.escape(text) + after


def isolated(name: str) -> str:
    """Wraps a name in a Unicode isolate if it has right-to-left letters."""
    is_needed = RIGHT_TO_LEFT.search(name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_needed else name
