"""The columns that belong to each question, where a sheet has a row for each pupil."""

import html
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from answerlab.sheets.layouts import FIELDS, NEXT, OWN_MARKS, Layout, tidy
from answerlab.sheets.numbers import read_mark, read_number
from answerlab.sheets.sheet import Sheet

HTML_BREAK, HTML_TAG = re.compile(r"<(br|/p|/div|/li)\b[^<>]*>"), re.compile(r"</?[a-z][^<>]*>")

BESIDE_A_QUESTION = re.compile(
    rf"\bmark$|: ({'|'.join(FIELDS)})(_\d+)?$|^(points|feedback) - |\[(score|feedback)\]$", re.I
)


def cell_text(sheet: Sheet, layout: Layout, row: int, column: int | None) -> str:
    """A cell without what the exporting program has added."""
    written = sheet.text(row, column)
    if written == layout.blank:
        return ""
    if layout.is_html:
        return tidy(html.unescape(HTML_TAG.sub("", HTML_BREAK.sub(" ", written))))
    return written


@dataclass(frozen=True, eq=False)
class Slot:
    """A column that may hold the answers to a question, and the columns that go with it."""

    sheet: Sheet
    layout: Layout
    answer: int
    number: str
    title: str
    """The question's wording, if the heading has it."""
    prompt: int | None
    references: tuple[int, ...]
    marks: tuple[int, ...]
    worth: int | None
    own_mark: int | None

    @property
    def heading(self) -> str:
        return tidy(self.sheet.names[self.answer])

    @property
    def is_question(self) -> bool:
        """Does the layout say so? If not, it may be a timestamp, and only the key can tell."""
        return bool(self.number or self.marks)

    @property
    def looks_like_a_question(self) -> bool:
        """Is the heading a sentence, and not that of a question's marks or results?"""
        is_sentence = self.heading.endswith(("?", ".", "!")) or self.heading.count(" ") > 2
        return is_sentence and not BESIDE_A_QUESTION.search(self.heading)

    def text(self, row: int, column: int | None) -> str:
        return cell_text(self.sheet, self.layout, row, column)

    def _values(self, column: int | None) -> set[str]:
        rows = () if column is None else self.sheet.body
        return {self.text(row, column) for row in rows} - {""}

    @cached_property
    def varies(self) -> bool:
        """Were pupils given different questions here, as in a shuffled or random quiz?"""
        columns = self.references if self.prompt is None else [self.prompt]
        return any(len(self._values(column)) > 1 for column in columns)

    @cached_property
    def wording(self) -> str:
        """The question's wording, from the heading or its own column. Empty if it `varies`."""
        return "" if self.varies else next(iter(self._values(self.prompt)), self.title)

    def mark_cell(self, row: int) -> object:
        """What the exporting program holds as this answer's mark."""
        filled = (column for column in self.marks if self.sheet.text(row, column))
        return self.sheet.cell(row, next(filled, None))

    def points(self, row: int) -> float | None:
        """What the question is worth, as far as the export shows it."""
        if self.worth is not None:
            return read_number(self.sheet.cell(row, self.worth))
        return self._fixed_points

    @cached_property
    def _fixed_points(self) -> float | None:
        if not self.marks:
            return None
        if self.layout.marks == (NEXT,):
            return read_number(self.sheet.names[self.marks[0]])
        marks = [mark for row in self.sheet.body if (mark := read_mark(self.mark_cell(row)))]
        stated = [mark.out_of for mark in marks if mark.out_of is not None]
        awarded = [mark.value for mark in marks if mark.value and self.layout.hides_worth]
        return max(stated or awarded, default=None)


def _comparable(heading: str) -> str:
    return re.sub(r" (?=\d+$)", "", tidy(heading.replace("_", " ")).casefold())


def find_slots(sheet: Sheet, layout: Layout) -> list[Slot]:
    """Every column whose heading fits an answer's."""
    columns, turns = defaultdict(list), Counter[str]()
    for column, name in enumerate(sheet.names):
        columns[_comparable(name)].append(column)

    def beside(answer: int, parts: dict[str, str], headings: tuple[str, ...]) -> tuple[int, ...]:
        """Where headings repeat, the second answer goes with the second of the others."""
        if headings == (NEXT,):
            is_number = read_number("".join(sheet.names[answer + 1 : answer + 2])) is not None
            return (answer + 1,) if is_number else ()
        turn = turns[_comparable(sheet.names[answer])]
        wanted = (re.sub(r"\{(\w+)\}", lambda m: parts.get(m[1], ""), name) for name in headings)
        return tuple(c for name in wanted for c in columns[_comparable(name)][turn : turn + 1])

    slots, numbers = [], set()
    for column, name in enumerate(map(tidy, sheet.names)):
        spellings = (re.fullmatch(layout.answer, n, re.I) for n in (name, name.replace("_", " ")))
        if not (match := next(filter(None, spellings), None)):
            continue
        parts = {"number": "", "wording": "", "heading": name} | match.groupdict("")
        number, title = parts["number"], parts["wording"]
        if number and title and number in numbers:  # Marks or results, headed "4821: ...: score".
            continue
        numbers.add(number)
        own = tuple(heading for heading in OWN_MARKS if number or "{number}" not in heading)
        references, marks = (beside(column, parts, h) for h in (layout.references, layout.marks))
        prompt, worth, own_mark = (
            next(iter(beside(column, parts, h)), None) for h in (layout.prompt, layout.worth, own)
        )
        turns[_comparable(name)] += 1
        slots.append(
            Slot(sheet, layout, column, number, title, prompt, references, marks, worth, own_mark)
        )
    return slots
