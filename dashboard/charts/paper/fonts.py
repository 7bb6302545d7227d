"""Which fonts draw a text, which of its characters none can, and how wide it comes out."""

import logging
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from matplotlib import font_manager, get_data_path
from matplotlib.ft2font import FT2Font, LoadFlags

# The last ships with Matplotlib, so a server with no fonts has it too.
_PREFERRED = ("Arial", "Liberation Sans", "DejaVu Sans")
BUNDLED_FONTS = Path(get_data_path(), "fonts", "ttf")
# These claim characters that they draw as boxes or as other signs.
_UNFIT = ("Last Resort", "cm", "STIXNonUnicode", "STIXSize", "D050000L", "Standard Symbols")
_MOST_CHARACTERS_NAMED = 12
_INVISIBLE = ("Cc", "Cf", "Zs")
# A fallback font with no bold face is nothing to tell the user about.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


class Typeface:
    """The main font, and as many installed ones as it takes to cover some texts."""

    def __init__(self, texts: Iterable[str]) -> None:
        installed = _installed()
        main = next(family for family in _PREFERRED if family in installed)
        wanted = {character for character in set().union(*texts) if unicodedata.category(character) not in _INVISIBLE}
        self._fonts: dict[str, FT2Font] = {}
        for family in dict.fromkeys((main, *installed)):
            if self._fonts and not wanted:
                break
            if font := _open(installed[family]):
                covered = {character for character in wanted if font.get_char_index(ord(character))}
                if covered or family == main:
                    self._fonts[family] = font
                    wanted -= covered
        self.families = tuple(self._fonts)
        self.missing = "".join(sorted(wanted))
        bold = font_manager.findfont(font_manager.FontProperties(family=[main], weight="bold"))
        self._bold = font_manager.get_font(bold)
        self._advances: dict[tuple[str, bool], float] = {}

    @property
    def warning(self) -> str | None:
        if not self.missing:
            return None
        named = " ".join(f"{character} (U+{ord(character):04X})" for character in self.missing[:_MOST_CHARACTERS_NAMED])
        more = " and more" if len(self.missing) > _MOST_CHARACTERS_NAMED else ""
        return (
            f"No installed font has {named}{more}, so the file may show boxes there. "
            "Install a font that covers them, such as Noto, where the dashboard runs."
        )

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return size * sum(self._advance(character, bold) for character in text)

    def runs(self, text: str) -> list[str]:
        """Stretches that one font draws. Spaces and combining marks stay with what they follow."""
        if text.isascii():
            return [text]
        runs: list[str] = []
        current = None
        for character in text:
            family = next((name for name, font in self._fonts.items() if font.get_char_index(ord(character))), None)
            if runs and (family == current or unicodedata.category(character) in (*_INVISIBLE, "Mn")):
                runs[-1] += character
            else:
                runs.append(character)
                current = family
        return runs

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """Lines no wider than `room`, broken at spaces where there are any."""
        lines: list[str] = []
        used = 0.0
        for word in text.split(" "):
            used += self.width(f" {word}", size, bold)
            if lines and used <= room:
                lines[-1] += f" {word}"
            else:
                lines += self._pieces(word, size, room, bold)
                used = self.width(lines[-1], size, bold)
        return lines

    def _pieces(self, word: str, size: float, room: float, bold: bool) -> Iterator[str]:
        start, used = 0, 0.0
        for index, character in enumerate(word):
            advance = size * self._advance(character, bold)
            if used + advance > room and index > start:
                yield word[start:index]
                start, used = index, 0.0
            used += advance
        yield word[start:]

    def _advance(self, character: str, bold: bool) -> float:
        """In ems. A character that no font has is drawn as a box a little wider than one."""
        if (character, bold) not in self._advances:
            fonts = [self._bold, *self._fonts.values()] if bold else self._fonts.values()
            font = next((font for font in fonts if font.get_char_index(ord(character))), None)
            glyph = font and font.load_glyph(font.get_char_index(ord(character)), LoadFlags.NO_SCALE)
            self._advances[character, bold] = glyph.horiAdvance / font.units_per_EM if font and glyph else 1.2
        return self._advances[character, bold]


@cache
def _installed() -> dict[str, font_manager.FontPath]:
    """Each family's regular face, sans-serif families first."""
    entries = [entry for entry in font_manager.fontManager.ttflist if not entry.name.startswith(_UNFIT)]
    entries.sort(
        key=lambda entry: (
            *("Sans" not in entry.name, "Mono" in entry.name, entry.name),
            *(entry.style != "normal", entry.stretch != "normal", entry.weight not in (400, "normal")),
        )
    )
    faces: dict[str, font_manager.FontPath] = {}
    for entry in entries:
        if Path(entry.fname).exists():
            faces.setdefault(entry.name, font_manager.FontPath(entry.fname, entry.index))
    return faces


def _open(path: font_manager.FontPath) -> FT2Font | None:
    try:
        return font_manager.get_font(path)
    except (OSError, RuntimeError):
        return None
