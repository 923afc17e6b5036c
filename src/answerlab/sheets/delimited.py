"""CSV and TSV: read any dialect, and write the same one back."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from answerlab.sheets import limits
from answerlab.sheets.encodings import BOM, decode
from answerlab.sheets.records import Splitter, split_lines
from answerlab.sheets.sheet import (
    Addition,
    Hints,
    Recogniser,
    Row,
    Sheet,
    find_header,
    is_filled,
    text,
)
from answerlab.sheets.table import Table

SEPARATORS = ",;\t|"
# A spreadsheet runs a cell that starts like this, unless it is only a number or a dash.
FORMULA = r"\s*(?:=|@|[-+](?![-\s]*$|[\d\s.,]*%?$))"
RUNS, GUARDED = re.compile(f"'*{FORMULA}"), re.compile(f"'+{FORMULA}")


@dataclass(frozen=True)
class Dialect:
    """The defaults open properly in Excel, which takes UTF-8 only with a byte-order mark."""

    separator: str = ","
    encoding: str = "utf-8"
    preamble: str = BOM
    """The byte-order mark and Excel's `sep=;` line, where the file has them."""
    line_end: str = "\r\n"
    decimal: str = "."
    quote_all: bool = False


@dataclass
class DelimitedSheet(Sheet):
    dialect: Dialect = Dialect()


def read_delimited(path: Path, data: bytes, hints: Hints, recognise: Recogniser) -> Sheet:
    """The separator is the one under which the header's names are recognised."""
    content, encoding, warnings = decode(path, data, hints.encoding)
    start = re.match(rf'{BOM}*(?:"?sep=(.)"?[,;\t]*(?:\r\n?|\n))?', content, re.IGNORECASE)
    assert start is not None
    content = content[start.end() :]
    lines = split_lines(path, content, 2 if start[1] else 1)

    def header_under(splitter: Splitter) -> tuple[tuple[int, int], int]:
        return find_header((row for _, row in splitter.records()), recognise)

    splitters = [Splitter(path, lines, separator) for separator in start[1] or SEPARATORS]
    splitter = max(splitters, key=lambda candidate: header_under(candidate)[0])
    header = header_under(splitter)[1]

    rows: list[Row] = []
    numbers, faults, filled = [], {}, 0
    for index, (number, row) in enumerate(splitter.records(header, hints.multiline)):
        rows.append([cell[1:] if GUARDED.match(cell) else cell for cell in row])
        numbers.append(number)
        if index > header and is_filled(row):
            filled += 1
            limits.check(path, filled, limits.ROWS, "rows")
            # An unquoted ", " may push nothing but an empty cell past the header.
            beyond = row[len(rows[header]) :]
            if is_filled(beyond) or (beyond and any(re.match(r" \S", cell) for cell in row[1:])):
                faults[index] = "extra_cells"
    line = lines.texts[lines.numbers.index(numbers[header])] if rows else ""
    dialect = Dialect(
        separator=splitter.separator,
        encoding=encoding,
        preamble=start[0],
        line_end=line[len(line.rstrip("\r\n")) :] or "\r\n",
        decimal=_decimal_sign(rows, splitter.separator),
        quote_all=bool(rows) and line.count('"') >= 2 * len(rows[header]),
    )
    return DelimitedSheet(path, rows, numbers, header, faults, warnings, dialect)


def _decimal_sign(rows: list[Row], separator: str) -> str:
    """The sign in the sheet's own numbers. Failing those, semicolons imply a comma."""
    number = re.compile(r"-?\d+([.,])\d\d?")
    votes = Counter(match[1] for row in rows for cell in row if (match := number.fullmatch(cell)))
    return max(",." if separator == ";" else ".,", key=lambda sign: votes[sign])


def _lines(rows: Iterable[Row], dialect: Dialect) -> Iterator[str]:
    def written(cell: Any) -> str:
        if isinstance(cell, float):
            return text(cell).replace(".", dialect.decimal)
        return f"'{text(cell)}" if RUNS.match(text(cell)) else text(cell)

    quoting: Any = csv.QUOTE_ALL if dialect.quote_all else csv.QUOTE_MINIMAL
    for row in rows:
        line = io.StringIO()
        # With CRLF as its line end, `csv` quotes cells that hold either character.
        csv.writer(line, delimiter=dialect.separator, quoting=quoting).writerow(map(written, row))
        yield line.getvalue().removesuffix("\r\n") + dialect.line_end


def write_delimited(sheet: Sheet, addition: Addition, suffix: str) -> bytes:
    """In the sheet's own dialect, unless the suffix asks for another format."""
    if isinstance(sheet, DelimitedSheet) and suffix in (sheet.path.suffix.lower(), ".txt"):
        dialect = sheet.dialect
    else:
        dialect = Dialect("," if suffix == ".csv" else "\t")
    content = dialect.preamble + "".join(_lines(addition.joined(sheet), dialect))
    try:
        return content.encode(dialect.encoding)
    except UnicodeEncodeError:  # The key has letters that the sheet's code page lacks.
        return content.encode("utf-8-sig")


def delimited_table(table: Table, like: Sheet) -> bytes:
    """CSV in UTF-8. Where Excel has saved the teacher's sheet with semicolons, it expects them."""
    dialect = Dialect()
    if isinstance(like, DelimitedSheet) and like.dialect.separator == ";":
        dialect = Dialect(";", decimal=like.dialect.decimal)
    return (BOM + "".join(_lines([table.names, *table.rows], dialect))).encode()
