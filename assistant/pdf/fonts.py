"""Finds the fonts to print with: our own, and the computer's for the characters that ours lack."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import matplotlib
import numpy as np
from matplotlib.font_manager import findSystemFonts
from matplotlib.ft2font import FaceFlags, FT2Font, StyleFlags
from numpy.typing import NDArray

Face = Literal["plain", "bold"]
# These come with matplotlib, so that most pages are the same on every machine.
OWN_FONTS: dict[Face, str] = {
    "plain": str(Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans.ttf"),
    "bold": str(Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans-Bold.ttf"),
}
MEASURING_SIZE = 100
_SANS_SERIF = ("sans", "gothic", "hei", "pingfang", "segoe", "arial")
_ODD_WEIGHTS = ("thin", "light", "black", "heavy")


@dataclass(frozen=True, slots=True)
class _SystemFont:
    """A font on this computer. `oddness` scores how unlike ours it looks, and `codes` are its characters."""

    path: str
    is_bold: bool
    oddness: int
    codes: NDArray[np.uint32]


@lru_cache(maxsize=32)
def load_font(path: str) -> FT2Font:
    font = FT2Font(path)
    font.set_size(MEASURING_SIZE, 72)
    return font


@lru_cache(maxsize=8192)
def font_for(letters: str, face: Face) -> str | None:
    """Returns the path of the best font that has all of these letters, or None if the computer has none."""
    codes = [*{*map(ord, letters)}]
    if all(map(load_font(OWN_FONTS[face]).get_char_index, codes)):
        return OWN_FONTS[face]
    able = [font for font in system_fonts() if np.isin(font.codes, codes).sum() == len(codes)]
    is_bold = face == "bold"
    best = min(able, key=lambda font: (font.oddness, font.is_bold != is_bold, -len(font.codes)), default=None)
    return best.path if best else None


@cache
def system_fonts() -> list[_SystemFont]:
    """Lists the installed fonts afresh, since matplotlib's own list misses those installed since."""
    fonts = []
    for path in sorted(findSystemFonts()):
        with suppress(OSError, RuntimeError):  # A font that cannot be read is no reason not to print.
            font = FT2Font(path)
            name = f"{font.family_name} {font.style_name}".lower()
            has_outlines = FaceFlags.SCALABLE in font.face_flags and FaceFlags.COLOR not in font.face_flags
            # A "last resort" font draws a box for every character.
            if has_outlines and "lastresort" not in name.replace(" ", ""):
                oddness = (
                    (StyleFlags.ITALIC in font.style_flags)
                    + any(word in name for word in _ODD_WEIGHTS)
                    + (not any(word in name for word in _SANS_SERIF))
                )
                codes = np.fromiter(font.get_charmap(), np.uint32)
                fonts.append(_SystemFont(path, StyleFlags.BOLD in font.style_flags, oddness, codes))
    return fonts
