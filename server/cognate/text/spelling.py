"""One spelling for a symbol, however code or mathematics writes it."""

import re
import unicodedata
from functools import lru_cache

LONGEST_SYMBOL = 60
"""In characters."""

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma "
    "tau upsilon phi chi psi omega"
)
_SMALL_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_SMALL_GREEK |= dict.fromkeys(("lmbda", "lamda", "lambd", "lmbd", "lam", "lamb"), "λ")
_SMALL_GREEK |= {f"var{name}": _SMALL_GREEK[name] for name in ("epsilon", "theta", "rho", "phi")}
GREEK = _SMALL_GREEK | {name.title(): letter.upper() for name, letter in _SMALL_GREEK.items()}
"""Greek letters by their names in LaTeX and in code."""

ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "dot": "\u0307", "ddot": "\u0308"}
ACCENTS |= {"check": "\u030c", "star": "*", "prime": "′"}


def spell(symbol: str) -> str:
    """What `R0`, `R_0`, `R₀` and `R_{0}` share; empty for a formula that is not one symbol."""
    return "".join(symbol_parts(symbol))


@lru_cache(maxsize=1 << 14)
def symbol_parts(symbol: str) -> tuple[str, ...]:
    """The letter, its subscripts, then its accents: `beta0_hat` is β, 0, hat."""
    if len(symbol) > LONGEST_SYMBOL:
        return ()
    text = _MACRO.sub(_expand, unicodedata.normalize("NFKD", symbol).translate(_MARK_NAMES))
    if not _ONLY_NAMES.fullmatch(text):
        return ()
    parts = [part for word in _WORD.findall(text) for part in _split_word(word)]
    letters = [part for part in parts if part not in ACCENTS]
    return (*letters, *(part for part in parts if part in ACCENTS))


def is_letter(part: str) -> bool:
    return len(part) == 1 and part.isalpha()


def is_greek(part: str) -> bool:
    return len(part) == 1 and "Α" <= part <= "ω"


def is_symbolic(name: str) -> bool:
    """Whether a name is a letter with at most short subscripts, rather than words."""
    parts = symbol_parts(name)
    subscripts = [part for part in parts[1:] if part not in ACCENTS]
    return bool(parts) and is_letter(parts[0]) and len("".join(subscripts)) <= 4


def show(parts: tuple[str, ...]) -> str:
    """As mathematics shows it: `β̂₀`."""
    letter, *rest = parts
    marks = "".join(ACCENTS[part] for part in rest if part in ACCENTS)
    above, after = marks.rstrip("*′"), marks[len(marks.rstrip("*′")) :]
    subscript = "".join(part for part in rest if part not in ACCENTS)
    if subscript.isdigit():
        subscript = subscript.translate(_LOW_DIGITS)
    elif subscript and letter not in ("Δ", "d"):
        subscript = f"_{subscript}"
    return unicodedata.normalize("NFC", f"{letter}{above}{subscript}{after}")


_LOW_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MARK_NAMES = {ord(mark): f" {name} " for name, mark in ACCENTS.items()}
_MARK_NAMES |= {0x305: " bar ", 0x2217: " star ", ord("'"): " prime ", 0x20D7: "", 0x2206: "Δ"}
_SYNONYMS = {"widehat": "hat", "widetilde": "tilde", "overline": "bar", "ast": "star", "ell": "l"}
_SYNONYMS |= {"infty": "inf", "max": "max", "min": "min", "underline": "low"}
_STYLE = re.compile(r"(?:math|text)[a-z]*|bold(?:symbol)?|bm|bf|rm|it|cal|vec|pmb|operatorname|\W")
_MACRO = re.compile(r"\\([A-Za-z]+|[,;! ])")
_ONLY_NAMES = re.compile(r"[\w {}^!]+")
_WORD = re.compile(r"[Α-ω]|\d+|[A-Z]?[^\W\dA-Z_Α-ω]+|[A-Z]+(?![a-z])")
_LONG_GREEK = "|".join(sorted((n for n in GREEK if len(n) > 2 and n.lower()[:3] != "lam"), key=len))
_JOINED = re.compile(
    rf"(d?)({_LONG_GREEK}|[Mm]u|[A-Za-z])({'|'.join(ACCENTS)})|(d?)({_LONG_GREEK})([a-z]?|max|min)"
)


def _expand(macro: re.Match[str]) -> str:
    name = _SYNONYMS.get(macro[1], macro[1])
    if name in GREEK or name in ACCENTS or macro[1] in _SYNONYMS:
        return f" {name} "
    return " " if _STYLE.fullmatch(name) else macro[0]


def _split_word(word: str) -> list[str]:
    """`kstar`, `dtheta` and `rhomax` are written without a break."""
    if word in GREEK or word.lower() in GREEK:
        return [GREEK.get(word) or GREEK[word.lower()]]
    if (joined := _JOINED.fullmatch(word)) and word not in _PLAIN_WORDS:
        return [GREEK.get(part, part) for part in joined.groups() if part]
    return [word]


_PLAIN_WORDS = frozenset({"that", "what", "chat", "chip", "chin", "taut", "etag", "etal"})
