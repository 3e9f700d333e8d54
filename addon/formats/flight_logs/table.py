"""Splits a delimited flight log into blocks of cells. Rows are numbered as the file's lines.

The header is the last line before the numbers that names a time and a position under some separator.
"""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np

from ...core.errors import PlanetfallError
from .columns import BLOCK_ROWS, FACTS, MOST_ROWS, WITNESS, Block, Column, check_count
from .naming import Naming, fact

_SEPARATORS = (",", ";", "\t", "|", " ")
_GAP = "\t "  # stands for two spaces or more, between cells that hold single ones
_TITLE_LINES = 1000
_RUN = 50_000  # characters
_EMPTY = ' \t,;|"-=:+*\x1a\xa0'  # a line of these alone is blank, or a rule
_COMMENT = re.compile(r'[ \t"]*(?://|%|#(?![A-Z/0]+[!?]|N/A|#+[,;\t]))')  # a spreadsheet's #REF! is no comment
_NUMERIC = re.compile(r"\s*[-+.\u2212]?\d")
_DOUBTFUL = re.compile(r'\n(?![-+ \t"]*+[0-9])(.+)')  # a line that starts with a number is data
_SUMMARY = re.compile(r"\W*(?:total|sum|average|mean)s?\b\W*", re.IGNORECASE)
_FACT = re.compile(r"[#/%\s\"]*([^:=,;\t]+?)[\s\"]*[:=,;\t]+[\s\"]*([^;\t\"]+?)[\s,;\"]*")


def table_blocks(text: str, count: int, naming: Naming) -> Iterator[Block]:
    """`count` is that of the text's lines."""
    head = list(islice(_lines(_runs(text, 0, len(text))), 3 * _TITLE_LINES))
    at, separator, names = _find_header(head[:_TITLE_LINES], naming)
    for row, line in enumerate(head[: max(at, 0)], 1):  # such as `# body: Moon`
        if (said := _FACT.fullmatch(line[:200])) and (column := fact(said[1], 0)):
            yield Block(np.array([row]), {column: [said[2]]})
    if separator == " " and at >= 0 and _is_aligned(head[at:]):
        separator, names = _GAP, _split(head[at], _GAP)
    start, names = _with_units(head, at + 1, separator, names)
    first = _split(next(filter(_has_data, head[start : start + _TITLE_LINES]), ""), separator) + [""] * len(names)
    columns = naming.columns(dict(enumerate(zip(names, first, strict=False))))
    naming.check({column.role for column in columns})

    time = min((column.key for column in columns if column.role in ("time", "date")), default=0)
    begins, ends = sum(map(len, head[:start])) + start, len(text)  # in characters
    while ends >= begins and _is_footer(line := text[text.rfind("\n", 0, ends) + 1 : ends], separator, time):
        ends -= len(line) + 1
    span = range(start, count - text[ends:].count("\n") if ends >= begins else start)
    if len(span) > MOST_ROWS:
        check_count(sum(map(_has_data, _lines(_runs(text, begins, ends)))))
    skipped = dict(enumerate(head[: max(at, 0)])) | dict(enumerate(text[ends + 1 :].split("\n"), span.stop))

    lines = chain.from_iterable(_data(_runs(text, begins, ends), start, head[at] if at >= 0 else "", skipped))
    kept = (_spaced(line, separator) for line in lines) if separator in (" ", _GAP) else lines
    yield from _blocks(kept, span, separator, names, columns)
    if lost := sorted(k + 1 for k, line in skipped.items() if line.strip(_EMPTY) and _holds_numbers(line, separator)):
        listed = ", ".join(map(str, lost[:5])) + " and more" * (len(lost) > 5)
        naming.warn(f"the numbers in row{'s' * (len(lost) > 1)} {listed} are left out, as a title, comment or total.")


def _runs(text: str, begins: int, ends: int) -> Iterator[str]:
    """`text[begins:ends]` in runs of whole lines, so that those are made, used and freed within the cache."""
    while begins <= ends:
        cut = text.find("\n", begins + _RUN, ends)
        yield (run := text[begins : ends if cut < 0 else cut])
        begins += len(run) + 1


def _lines(runs: Iterator[str]) -> Iterator[str]:
    return chain.from_iterable(run.split("\n") for run in runs)


def _data(runs: Iterator[str], start: int, header: str, skipped: dict[int, str]) -> Iterator[list[str]]:
    """Blanks comments, rules and repeats of the header, and puts them in `skipped`. `start` numbers the first line."""
    for run in runs:
        lines, doubtful = run.split("\n"), _DOUBTFUL.findall("\n" + run)
        unwanted = {line for line in doubtful if not _has_data(line) or line.lstrip("\ufeff") == header}
        for k, line in enumerate(lines if unwanted else ()):
            if line in unwanted:
                skipped[start + k], lines[k] = line, ""
        yield lines
        start += len(lines)


def _blocks(
    lines: Iterator[str], span: range, separator: str, names: list[str], columns: list[Column]
) -> Iterator[Block]:
    reader = csv.reader(lines, delimiter=separator[0], skipinitialspace=True, strict=True)
    width, needed = len(names), max(column.key for column in columns if column.role not in (*FACTS, *WITNESS, "landed"))
    done = 0  # lines before the row in hand
    while done < len(span):
        rows, flat = list[int](), list[str]()
        try:
            for cells in islice(reader, BLOCK_ROWS):
                if cells:
                    flat += cells if len(cells) == width else _fitted(cells, span[done] + 1, names, needed, separator)
                    rows.append(done)
                done = reader.line_num
        except csv.Error:
            raise PlanetfallError(f"row {span[done] + 1} has a stray quotation mark. Close it or remove it.") from None
        if rows:
            numbers = np.fromiter(rows, np.int64, len(rows)) + (span.start + 1)
            yield Block(numbers, {c: flat[c.key :: width] for c in columns}, done / len(span))


def _fitted(cells: list[str], row: int, names: list[str], needed: int, separator: str) -> list[str]:
    """A row may lack cells that are not needed, and may have blank ones too many."""
    counts = f"row {row} has {len(cells)} cells, and the header {len(names)}"
    if len(cells) <= needed:
        raise PlanetfallError(f"{counts}: it stops before the column {names[len(cells)]!r}. Complete it.")
    if any(cell.strip() for cell in cells[len(names) :]):
        mark = "two spaces" if separator == _GAP else f"a {separator!r}"
        raise PlanetfallError(f"{counts}: it goes on after the column {names[-1]!r}. Quote the cells that hold {mark}.")
    return (cells + [""] * len(names))[: len(names)]


def _has_data(line: str) -> bool:
    return bool(line.strip(_EMPTY)) and not _COMMENT.match(line)


def _holds_numbers(line: str, separator: str) -> bool:
    cells = [cell for cell in _split(line, separator) if cell.strip()]
    return sum(bool(_NUMERIC.match(cell)) for cell in cells) >= max(3, len(cells) // 2)


def _split(line: str, separator: str) -> list[str]:
    line = line.lstrip("#/% ")
    if separator in (" ", _GAP):
        line = _spaced(re.sub(r"\s+(?=[(\[])", "", line) if separator == " " else line, separator)
    with suppress(csv.Error):
        return next(csv.reader([line[:100_000]], delimiter=separator[0], skipinitialspace=True), [])
    return []


def _spaced(line: str, separator: str) -> str:
    """The line of a table that is set out with spaces, ready for `csv`."""
    return re.sub(r"\s{2,}", "\t", line.strip()) if separator == _GAP else line.replace("\t", " ").strip()


def _is_aligned(lines: list[str]) -> bool:
    """Whether only the wide gaps give the header and the first row the same number of cells."""
    both = lines[0], next((line for line in lines[1:] if _has_data(line) and _holds_numbers(line, " ")), lines[0])
    narrow, wide = ({len(_split(line, separator)) for line in both} for separator in (" ", _GAP))
    return len(narrow) > 1 and len(wide) == 1 and wide != {1}


def _find_header(lines: list[str], naming: Naming) -> tuple[int, str, list[str]]:
    """Its line, the separator and the names. Failing that, it is the line over the numbers; -1 if there is none."""
    found: tuple[int, str, list[str]] | None = None
    for at, line in enumerate(lines):
        if found and (re.match(r"[\s\"|]*[-+.]?\d", line) or (_has_data(line) and _holds_numbers(line, found[1]))):
            break
        fits = (s for s in _SEPARATORS if naming.fits(_split(line, s)) and not _holds_numbers(line, s))
        if (separator := next(fits, "")) and not (found and not _has_data(line) and _has_data(lines[found[0]])):
            found = at, separator, _split(line, separator)
    if found:
        return found
    rows = ((k, s) for k, line in enumerate(lines) for s in ";\t|, " if _has_data(line) and _holds_numbers(line, s))
    first, separator = next(rows, (1, ","))
    width = len(_split("".join(lines[first : first + 1]), separator))
    above = [k for k in range(first) if lines[k].strip(_EMPTY) and len(_split(lines[k], separator)) >= width]
    if not above:
        return -1, separator, [str(k + 1) for k in range(width)]
    at = above[-2] if above[-2:] == [first - 2, first - 1] and _has_data(lines[first - 2]) else above[-1]
    return at, separator, _split(lines[at], separator)


def _with_units(lines: list[str], start: int, separator: str, names: list[str]) -> tuple[int, list[str]]:
    """Adds a row of units under the header to the names. Also returns where the data starts."""
    at = next((k for k in range(start, len(lines)) if lines[k].strip(_EMPTY)), None)
    if at is None or re.search(r"(?<![a-z^])\d", lines[at]):
        return start, names
    units = _split(re.sub(r"[()\[\]]", "", lines[at]), separator)
    if len(units) < 3 or (not _has_data(lines[at]) and (len(units) != len(names) or separator == " ")):
        return start, names
    units += [""] * len(names)
    return at + 1, [f"{name} ({unit})" if unit.strip() else name for name, unit in zip(names, units, strict=False)]


def _is_footer(line: str, separator: str, time: int) -> bool:
    """Such as `End of log`, or a spreadsheet's totals. `time` is the place of that column."""
    cells = _split(line, separator)
    label, numbers = next(filter(str.strip, cells), " ").strip(), sum(bool(_NUMERIC.match(cell)) for cell in cells)
    is_timed = bool(_NUMERIC.match("".join(cells[time : time + 1])))
    is_total = (_SUMMARY.fullmatch if is_timed else _SUMMARY.match)(label)
    return not _has_data(line) or bool(is_total) or (label[:1].isalpha() and numbers < 2)
