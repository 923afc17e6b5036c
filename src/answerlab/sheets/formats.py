"""Open and save a sheet in whichever format it has. The content decides, not the file's name."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from answerlab.errors import InputError
from answerlab.files import replacing
from answerlab.sheets import limits
from answerlab.sheets.delimited import delimited_table, read_delimited, write_delimited
from answerlab.sheets.json_lines import read_json_lines, write_json_lines
from answerlab.sheets.sheet import Addition, Hints, Recogniser, Sheet
from answerlab.sheets.table import Table
from answerlab.sheets.workbooks.choosing import choose_grid
from answerlab.sheets.workbooks.grid import Grid

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".jsonl")
STREAM = Path("-")  # Standard input, or standard output.
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*+\{\s*"')
IN_A_ZIP = (*SUFFIXES, ".xls", ".ods")
ZIP, OLD_OR_LOCKED_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_sheet(path: Path, hints: Hints, recognise: Recogniser, *, is_key: bool = False) -> Sheet:
    """The table in a file. Its header is the row with the most names that `recognise` knows."""
    data = _read_bytes(path)
    path = Path("standard input") if path == STREAM else path
    with _unless_damaged(path):
        member, data = _unzipped(path, data)
        grids = _read_workbook(path, data)
    sheet: Sheet
    if grids is not None:
        grid = choose_grid(path, grids, hints.worksheet, recognise, is_key)
        sheet = grid.table(path, recognise, grids)
    elif (member or path.name).lower().endswith(JSON_SUFFIXES) or JSON_START.match(data):
        sheet = read_json_lines(path, data, hints)
    else:
        sheet = read_delimited(path, data, hints, recognise)
    if not any(sheet.names):
        raise InputError(f"{path} is empty.")
    if member:
        sheet.title = f"file {member!r}, {sheet.title}".removesuffix(", ")
    return sheet


def read_grids(path: Path) -> list[Grid]:
    """Every sheet of a workbook. Any other file has none."""
    data = _read_bytes(path)
    with _unless_damaged(path):
        return _read_workbook(path, data) or []


def _read_bytes(path: Path) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == STREAM else path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    limits.check(path, len(data), limits.FILE_BYTES, "bytes")
    return data


@contextmanager
def _unless_damaged(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # A damaged archive fails in many ways.
        raise InputError(
            f"{path} is damaged, has a password, or is not a spreadsheet. "
            "Save it again as XLSX or CSV, without a password."
        ) from error


def _opened(path: Path, data: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(data))
    unpacked = sum(member.file_size for member in archive.infolist())
    limits.check(path, unpacked, limits.UNPACKED_BYTES, "bytes when unpacked")
    return archive


def _unzipped(path: Path, data: bytes) -> tuple[str, bytes]:
    """The name and content of the one table in a ZIP. Any other file is returned as it is."""
    if not data.startswith(ZIP):
        return "", data
    archive = _opened(path, data)
    if {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):  # A workbook is a ZIP too.
        return "", data
    names = [n for n in archive.namelist() if not PurePosixPath(n).name.startswith(".")]
    tables = [name for name in names if name.lower().endswith(IN_A_ZIP)]
    if len(tables) != 1:
        held = f"several tables, such as {tables[0]!r} and {tables[1]!r}" if tables else "no table"
        raise InputError(f"{path} is a ZIP with {held}. Unpack it, and give the sheet itself.")
    limits.check(path, archive.getinfo(tables[0]).file_size, limits.FILE_BYTES, "bytes")
    return tables[0], archive.read(tables[0])


def _read_workbook(path: Path, data: bytes) -> list[Grid] | None:
    """None if this is no workbook. The readers are slow to import, and CSV needs none of them."""
    if data.startswith(OLD_OR_LOCKED_WORKBOOK):
        from answerlab.sheets.workbooks.xls import read_xls

        return read_xls(data)
    if not data.startswith(ZIP):
        return None
    if "content.xml" in (archive := _opened(path, data)).namelist():
        from answerlab.sheets.workbooks.ods import read_ods

        return read_ods(path, archive)
    from answerlab.sheets.workbooks.xlsx import read_xlsx

    return read_xlsx(path, archive)


def check_room(sheet: Sheet, added: int, path: Path) -> None:
    """Refuse a format that cannot hold the sheet with this many new columns."""
    if path.suffix.lower() != ".xlsx":
        return
    if len(sheet.rows) > limits.XLSX_ROWS:
        raise InputError(f"{sheet.path} has more lines than XLSX holds. Name the output .csv.")
    if (needed := sheet.first_free + added) > limits.COLUMNS:
        cause = "beyond its merged cells " * (sheet.first_free > sheet.width)
        raise InputError(
            f"With the results {cause}{sheet.path} would have {needed:,} columns, and XLSX holds "
            f"{limits.COLUMNS:,}. Name the output .csv."
        )


def write_sheet(sheet: Sheet, addition: Addition, path: Path) -> None:
    """Write the sheet with its new columns, in the format that the suffix of `path` names."""
    if path == STREAM:
        sys.stdout.buffer.write(write_json_lines(sheet, addition))
        sys.stdout.buffer.flush()
        return
    suffix = path.suffix.lower()
    with replacing(path) as unfinished:
        if suffix == ".xlsx":
            from answerlab.sheets.workbooks.writing import write_workbook

            content = write_workbook(sheet, addition)  # openpyxl uses the disk for this too.
        elif suffix == ".jsonl":
            content = write_json_lines(sheet, addition)
        else:
            content = write_delimited(sheet, addition, suffix)
        unfinished.write_bytes(content)


def write_table(table: Table, path: Path, like: Sheet) -> None:
    """Write XLSX, or CSV with the separator and decimal sign of the teacher's own sheet."""
    with replacing(path) as unfinished:
        if path.suffix.lower() == ".xlsx":
            from answerlab.sheets.workbooks.writing import write_table_alone

            unfinished.write_bytes(write_table_alone(table))
        else:
            unfinished.write_bytes(delimited_table(table, like))
