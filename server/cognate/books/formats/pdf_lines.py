"""A PDF page as lines of text, with the stress and mathematics that its fonts imply."""

import ctypes
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any
from unicodedata import normalize

from pypdfium2 import raw

from cognate.books.draft import Mark, inline_code, inline_math


@dataclass(frozen=True, slots=True)
class Line:
    cells: tuple[str, ...]
    """Its stretches of text between wide gaps."""
    left: float
    right: float
    baseline: float
    size: float
    style: str
    """The style of the whole line, or "" when it is ordinary or mixed."""


def lines_of(page: Any) -> list[Line]:
    text_page = page.get_textpage()  # Its raw handle lives only as long as it does.
    rows: list[list[_Run]] = []
    main = None
    for run in _runs(text_page.raw):
        if main is None or abs(run.baseline - main.baseline) > 0.6 * max(run.size, main.size):
            rows.append([])
            main = run
        elif run.size > main.size:
            main = run
        rows[-1].append(run)
    return [_line(row) for row in rows]


@dataclass(slots=True)
class _Run:
    text: str
    style: str
    size: float
    baseline: float
    left: float
    right: float


_STYLES = {
    "math": re.compile(
        r"CM(?:MI|SY|EX|BSY)|MS[AB]M|Math|[TP]XMI|[TP]XSY|MTMI|MTSY|Symbol|EU[FS]M", re.I
    ),
    "code": re.compile(r"Mono|Courier|CMTT|SFTT|Consol|Menlo|NimbusMon|Typewriter|txtt", re.I),
    "bold": re.compile(r"Bold|CMB|CMSSBX|SFBX|-Medi|Black|Demi", re.I),
    "italic": re.compile(r"Ital|Obli|CMTI|CMSL|SFTI|-It$", re.I),
}
_COMPATIBLE = re.compile("[\ufb00-\ufb06\U0001d400-\U0001d7ff\xb5\u210e\u2126]")
_SOFT_HYPHENS = str.maketrans({"\x02": "-", "\ufffe": "-", "\r": " ", "\n": " ", "$": "＄"})
_LONE_LETTER = re.compile(r"\s*[^\W\d_]\s*")
_FORMULA_PART = re.compile(r"[\s\d=+()\[\]/]*")


def _runs(page: Any) -> Iterator[_Run]:
    """Each text object is one font on one baseline. The spaces that PDFium adds have no object."""
    characters: list[int] = []
    current, first, last = None, 0, 0
    for index in range(raw.FPDFText_CountChars(page)):
        code = raw.FPDFText_GetUnicode(page, index)
        if code not in (10, 13, 32):
            owner = bytes(raw.FPDFText_GetTextObject(page, index))
            if owner != current:
                if current is not None:
                    yield _run(page, first, last, characters)
                current, first, characters = owner, index, []
            last = index
        characters.append(min(code, 0x10FFFF))
    if current is not None:
        yield _run(page, first, last, characters)


def _run(page: Any, first: int, last: int, characters: list[int]) -> _Run:
    x, y, matrix, box = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), raw.FS_RECTF()
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetCharOrigin(page, first, x, y)
    raw.FPDFText_GetLooseCharBox(page, last, box)
    raw.FPDFText_GetMatrix(page, first, matrix)
    raw.FPDFText_GetFontInfo(page, first, font, len(font), None)
    size = raw.FPDFText_GetFontSize(page, first) * (matrix.c**2 + matrix.d**2) ** 0.5
    units = "".join(map(chr, characters)).encode("utf-16", "surrogatepass")
    text = units.decode("utf-16", "ignore").translate(_SOFT_HYPHENS)
    text = _COMPATIBLE.sub(lambda match: normalize("NFKC", match[0]), text)
    style = _style(font.value)
    if style == "italic" and _LONE_LETTER.fullmatch(text):
        style = "math"
    return _Run(text, style, abs(size), y.value, x.value, box.right)


@lru_cache(maxsize=256)
def _style(font: bytes) -> str:
    name = font.decode("latin-1").rpartition("+")[2]
    return next((style for style, pattern in _STYLES.items() if pattern.search(name)), "")


def _line(runs: list[_Run]) -> Line:
    main = max(runs, key=lambda run: (round(run.size), len(run.text)))
    cells: list[list[_Run]] = [[]]
    for before, run in zip([runs[0], *runs], runs, strict=False):
        shift = run.baseline - main.baseline
        if run.size < 0.87 * main.size and abs(shift) > 0.08 * main.size:
            _attach_script(run, cells[-1], "^" if shift > 0 else "_")
            continue
        if run.left - before.right > 0.95 * main.size:
            cells.append([])
        cells[-1].append(run)
    styles = {run.style for run in runs if any(map(str.isalpha, run.text))}
    style = styles.pop() if len(styles) == 1 else ""
    texts = tuple(text for cell in cells if (text := _text(cell).strip()))
    return Line(texts or ("",), runs[0].left, runs[-1].right, main.baseline, main.size, style)


def _attach_script(script: _Run, cell: list[_Run], sign: str) -> None:
    """A script belongs to the letter before it; after a word it is a footnote's mark."""
    if not cell:
        return
    base, inner = cell[-1], script.text.strip()
    if base.style != "math" and re.search(r"(?:^|\W)[^\W\d_]$", base.text):
        cell.append(_Run(base.text[-1], "math", base.size, base.baseline, base.left, base.right))
        base.text, base = base.text[:-1], cell[-1]
    if base.style == "math":
        text = base.text.rstrip()
        continued = re.search(rf"\{sign}\{{[^{{}}]*\}}$", text)
        base.text = f"{text[:-1]}{inner}}}" if continued else f"{text}{sign}{{{inner}}}"
    base.text += " " * script.text.endswith(" ")


def _text(runs: list[_Run]) -> str:
    for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
        if before.style == after.style == "math" and _FORMULA_PART.fullmatch(run.text):
            run.style = "math"
    parts = []
    for style, group in groupby(runs, key=lambda run: run.style):
        text = "".join(run.text for run in group)
        space = " " * text.endswith(" ")
        if style == "math" and any(map(str.isalpha, text)):
            inner = text.strip().rstrip(",.")
            text = inline_math(inner) + text.strip()[len(inner) :] + space
        elif style == "code":
            text = inline_code(text) + space
        elif style in ("bold", "italic"):
            text = (Mark.STRONG if style == "bold" else Mark.EMPHASIS).around(text)
        parts.append(text)
    return _FORMULA.sub(_mend_formula, "".join(parts))


_ACCENTS = {"ˆ": "hat", "˜": "tilde", "¯": "bar", "˙": "dot"}
_FORMULA = re.compile(r"(?P<before>[ˆ˜¯˙])?\$(?P<latex>[^$]+)\$(?P<after>[ˆ˜¯˙])?(?P<closing>\)*)")


def _mend_formula(match: re.Match[str]) -> str:
    """TeX sets accents and brackets in the text font, so they are found outside the formula."""
    latex = match["latex"]
    if accent := _ACCENTS.get(match["before"] or match["after"] or ""):
        if match["before"] or len(latex) == 1:
            latex = f"\\{accent}{{{latex[0]}}}{latex[1:]}"
        else:
            latex += match["after"]
    unclosed = max(latex.count("(") - latex.count(")"), 0)
    return f"${latex}{match['closing'][:unclosed]}${match['closing'][unclosed:]}"
