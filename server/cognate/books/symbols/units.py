"""Units of measurement as people type them."""

import re

_ATOM = (
    r"(?:[kMGhcmnµμ]?(?:g|m|s|J|W|N|Pa|K|mol|L|V|A|Hz|F|H|Ω|eV|cal|Wh)|[°º]?[CF]|deg(?:rees?)?|rad"
    r"|h|hr|min|sec|atm|bar|psi|ft|lb|ppm|yr|%|(?:second|minute|hour|day|week|month|year|meter"
    r"|metre|gram|liter|litre|radian|kelvin|Kelvin|pixel|byte)s?)(?:(?:\^|\*\*)?-?\d|[⁻²³¹]{1,2})?"
)
UNIT = rf"(?:per |1? ?/ ?)?{_ATOM}(?:(?: ?[/*·.] ?\(?| per | ){_ATOM}\)?){{0,4}}"
"""A pattern for `kg/m^3`, `1/day` or `W m-2`."""

_UNIT_TOKEN = re.compile(rf"{UNIT}|\$\^[^$]*\$|[⁻²³¹/]+")


def is_unit(token: str) -> bool:
    return bool(_UNIT_TOKEN.fullmatch(token))
