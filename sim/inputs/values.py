"""Numbers and lists as people type them. Each parser raises ValueError with the reason."""

import math
import re
from decimal import Decimal
from typing import SupportsFloat, SupportsIndex

from dominolab.sim.errors import quoted
from dominolab.sim.inputs.textfiles import plain

_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def whole_number(value: object) -> int:
    if isinstance(value, str) and (typed := re.fullmatch(r"([+-]?\d{1,30})(\.0{1,2})?", plain(value))):
        return int(typed[1])
    # As spreadsheets write it.
    if isinstance(value, str) and re.fullmatch(r"[+-]?\d(\.\d{1,15})?[eE]\+\d\d", plain(value)):
        value = float(plain(value))
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        return int(value)
    raise ValueError(f"must be a whole number, not {quoted(value)}")


def real_number(value: object) -> float:
    """A finite number. "5%" is 0.05, and "0,5" is 0.5."""
    number = value
    scale = 1
    if isinstance(value, str):
        number = plain(value)
        if number.endswith("%"):
            number = number[:-1]
            scale = 100
        if not re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}\s*", number):  # 1,234 could be either, and is refused
            number = number.replace(",", ".")
    try:
        if isinstance(number, str | SupportsFloat) and not isinstance(number, bool) and math.isfinite(float(number)):
            return float(number) / scale
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"must be a number, not {quoted(value)}")


def large_count(value: object) -> int:
    """A count such as 1e6, 1_000_000, 1,000,000 or 2M."""
    if not isinstance(value, str):
        return whole_number(value)
    text = plain(value).lower()
    if re.fullmatch(r"\d{1,3}([, ']\d{3})+", text):
        text = re.sub(r"\D", "", text)
    typed = re.fullmatch(r"(-?\d[\d_]{0,40}(?:\.\d{1,12})?(?:e\+?\d{1,3})?) ?([kmbg]?)", text)
    if typed and not re.fullmatch(r"\d+\.\d{3}", text):  # 1.000 could be one or a thousand
        count = Decimal(typed[1].replace("_", "")) * _MULTIPLIERS[typed[2]]
        if count == count.to_integral_value():
            return int(count)
    raise ValueError(f"must be a whole number such as 50000, 1e6, 1,000,000 or 2M, not {quoted(value)}")


def items(value: object) -> list[object]:
    """A list, or text such as "1, 2, 3" or "[1 2 3]", or a single value."""
    if isinstance(value, list | tuple):
        return list(value)
    if not isinstance(value, str):
        return [value]
    text = plain(value).strip("[]() ").removesuffix(",")
    separator = ";" if ";" in text else "," if "," in text else None
    return [item.strip() for item in text.split(separator)]
