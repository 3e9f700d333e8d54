"""One line of a delimited flight log: its cells, and whether it is data."""

import csv
import re
from contextlib import suppress

from .values import tidy

GAP = "\t "  # a separator that stands for two spaces or more, between cells that hold single ones
SPACED = (" ", GAP)
NUMERIC = re.compile(r"\s*[-+.\u2212]?\d")
_EMPTY = ' \t,;|"-=:+*\x1a\xa0'
_COMMENT = re.compile(r'[ \t"]*(?://|%|#(?![A-Z/0]+[!?]|N/A|#+[,;\t]))')  # a spreadsheet's #REF! is no comment


def is_blank(line: str) -> bool:
    """A rule is blank too."""
    return not line.strip(_EMPTY)


def has_data(line: str) -> bool:
    return not (is_blank(line) or _COMMENT.match(line))


def holds_numbers(line: str, separator: str) -> bool:
    cells = list(filter(tidy, split(line, separator)))
    return sum(bool(NUMERIC.match(cell)) for cell in cells) >= max(2 if len(cells) == 2 else 3, len(cells) // 2)


def split(line: str, separator: str) -> list[str]:
    line = line.lstrip("#/% ")
    if separator in SPACED:
        line = spaced(re.sub(r"\s+(?=[(\[])", "", line) if separator == " " else line, separator)
    with suppress(csv.Error):
        return next(csv.reader([line[:100_000]], delimiter=separator[0], skipinitialspace=True), [])
    return []


def spaced(line: str, separator: str) -> str:
    """The line of a table that is set out with spaces, ready for `csv`."""
    return re.sub(r"\s{2,}", "\t", line.strip()) if separator == GAP else line.replace("\t", " ").strip()
