"""Whose answers a row holds."""

import re
from collections.abc import Collection
from itertools import groupby
from unicodedata import normalize

from answerlab.sheets.columns import ASKING, IDS, NAMES, Columns
from answerlab.sheets.sheet import Sheet
from answerlab.sheets.table import plain

OWNER = rf"{ASKING}((student|pupil|learner)( s)? )?"
FIRST = rf"{OWNER}(first ?name|given names?|forename)|vorname|prénom|jméno|nombre"
LAST = (
    rf"{OWNER}(last ?name|surname|family name)|nachname|nom( de famille)?|příjmení|apellidos?( s)?"
)
IN_A_QUESTION = r"\byour (full )?name\b"
NOBODY = "anonymous"  # Microsoft Forms' address for a pupil who did not sign in.


def _asking_for_a_name(sheet: Sheet) -> list[int]:
    """The first question with "your name" in it. The columns of its points and results follow."""
    asking = (c for c, name in enumerate(sheet.names) if re.search(IN_A_QUESTION, plain(name)))
    return list(asking)[:1]


class Pupils:
    """Reads each row's name from the best columns that are filled in there."""

    def __init__(
        self, sheet: Sheet, columns: Columns, answer_columns: Collection[int] = ()
    ) -> None:
        """`answer_columns` hold no names, even if the question is "What is your name?"."""
        self.sheet = sheet
        self._headings = headings = {
            column: plain(re.sub(r"\(.{3,80}\)", "", name))
            for column, name in enumerate(sheet.names)
            if column not in answer_columns
        }

        def headed(pattern: str) -> list[int]:
            return [column for column, name in headings.items() if re.fullmatch(pattern, name)]

        def each(found: list[int]) -> list[list[int]]:
            """Columns are parts of one name only under one merged heading."""
            return [list(same) for _, same in groupby(found, sheet.names.__getitem__)]

        self.groups = [columns.named(sheet, "student")]
        """Columns that make up one name, best first."""
        if not self.groups[0]:
            first, last, name = headed(FIRST)[:1], headed(LAST)[:1], headed("name")[:1]
            # Beside one half of a name, "Name" is the other half.
            halves = (first or name) + (last or name) if first or last else []
            own, full, *ids = map(headed, NAMES["student"])
            asked = [column for column in _asking_for_a_name(sheet) if column in headings]
            wholes = each(own + full + asked)
            self.groups = [halves, *wholes] if len(halves) == 2 else [*wholes, halves]
            self.groups += [[column] for found in ids for column in found]
        self.groups = list(filter(None, self.groups))
        self.columns = {column for group in self.groups for column in group}
        self._ids = [column for pattern in IDS for column in headed(pattern)]

    def _parts(self, row: int, group: list[int]) -> dict[int, str]:
        """The filled cells, without any that only repeats another's words."""
        cells = {c: cell for c in group if (cell := self.sheet.text(row, c)) not in ("", NOBODY)}
        longest = max(cells, key=lambda column: len(cells[column]), default=0)
        return {
            column: cell
            for column, cell in cells.items()
            if column == longest or f" {cell} " not in f" {cells[longest]} "
        }

    def name_cells(self, row: int) -> dict[int, str]:
        """The parts of a row's name, by column."""
        return next(filter(None, (self._parts(row, group) for group in self.groups)), {})

    def name(self, row: int) -> str:
        return " ".join(self.name_cells(row).values())

    def may_be_missed(self, is_form: bool) -> bool:
        """Is there no column of names, although one of the others could be?"""
        return not self.groups and any(
            "name" in heading
            or (
                is_form
                and re.fullmatch(r"[^\W\d]\D+", self.sheet.text(self.sheet.body[-1], column))
            )
            for column, heading in self._headings.items()
        )

    def identity(self, row: int) -> tuple[str, ...]:
        """Two pupils may share a name, but not an address."""
        parts = self.name(row), *(self.sheet.text(row, column) for column in self._ids)
        return tuple(" ".join(normalize("NFKC", part).casefold().split()) for part in parts)

    def address(self, row: int) -> str:
        """An id or an email address, unless that is all the name there is."""
        cells = (self.sheet.text(row, column) for column in self._ids)
        return next((cell for cell in cells if cell not in ("", NOBODY, self.name(row))), "")
