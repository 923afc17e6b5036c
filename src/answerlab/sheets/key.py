"""Questions with their references, from a key file or from the answers' own rows."""

import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from answerlab.errors import InputError
from answerlab.scoring.request import has_words
from answerlab.sheets import limits
from answerlab.sheets.columns import NO_COLUMN, OPTIONAL, Columns, letter, missing
from answerlab.sheets.formats import read_sheet
from answerlab.sheets.numbers import read_number
from answerlab.sheets.rule_columns import RuleColumns
from answerlab.sheets.rules import Rules
from answerlab.sheets.sheet import ERROR, FAULTS, Hints, Sheet, some, split_values


@dataclass(frozen=True)
class Question:
    name: str
    """Its number or id, or else its wording. It may be empty."""
    prompt: str
    references: tuple[str, ...]
    """As the teacher wrote them, repeats included."""
    place: str = field(default="", compare=False)
    rules: Rules = field(default=Rules(), compare=False)
    """Rows that differ only in these are still one question."""
    points: float | None = field(default=None, compare=False)
    """What the teacher says it is worth."""

    def __post_init__(self) -> None:
        count, remedy = len(self.references), "A handful is enough."
        limits.check(self.place, count, limits.REFERENCES, "references for one question", remedy)

    def with_rules(self, rules: Rules, place: str) -> "Question":
        """The question with more rules, which were read at `place`."""
        return replace(self, rules=self.rules.joined(rules, place))

    @property
    def title(self) -> str:
        """What to call it in a summary."""
        if self.name and self.prompt and self.name != self.prompt:
            return f"{self.name.rstrip('.')}. {self.prompt}"
        return self.prompt or self.name or next(iter(self.references), "")


def some_titles(questions: Sequence[Question]) -> str:
    """Some questions, for a message."""
    return some([repr(question.title[:80]) for question in questions])


def read_references(sheet: Sheet, row: int, columns: Sequence[int]) -> tuple[str, ...]:
    """The references in some cells of a row."""
    sheet.check_computed(row, columns)
    parts = []
    for cell in (sheet.cell(row, column) for column in columns):
        parts += split_values(cell)
        if isinstance(cell, datetime.date):  # It reads 2026-05-03, which few pupils would write.
            parts.append(f"{cell.day} {cell:%B %Y}")
    return tuple(part.strip() for part in parts if has_words(part) and not ERROR.fullmatch(part))


class QuestionColumns:
    """Reads the question from each row of a sheet."""

    def __init__(self, sheet: Sheet, columns: Columns, *, with_references: bool = True) -> None:
        self.sheet = sheet
        self.name, self.prompt = columns.find(sheet, "question"), columns.find(sheet, "prompt")
        self.references = columns.find_all(sheet, "references") if with_references else []
        self.warnings = [
            f"{sheet.path.name}: column {letter(column + 1)} has no heading, and is not read. "
            f"If it holds references, head it {sheet.names[column]!r} too."
            for column in self.references
            if sheet.names[column + 1 : column + 2] == [""]
            if any(sheet.text(row, column + 1) for row in sheet.body)
        ]
        self.points = self._find_points(columns)

    def _find_points(self, columns: Columns) -> int | None:
        """The column of what each question is worth, if it holds such numbers."""
        sheet = self.sheet
        for column in columns.find_all(sheet, "points"):
            filled = (row for row in sheet.body if sheet.text(row, column).strip("-–—"))
            numbers = ((row, read_number(sheet.cell(row, column))) for row in filled)
            odd = next((row for row, number in numbers if number is None or number < 0), None)
            if odd is None:
                return column
            self.warnings.append(
                f"{sheet.place(odd)}: {sheet.text(odd, column)[:30]!r} is no number of points, so "
                f"the column {sheet.names[column]!r} is not read. Correct it, or add "
                f"--column points={NO_COLUMN}."
            )
        return None

    def read(self, row: int) -> Question:
        sheet = self.sheet
        sheet.check_computed(row, (self.name, self.prompt))
        name, prompt = sheet.text(row, self.name), sheet.text(row, self.prompt)
        is_label = re.fullmatch(r"\S+|\S+ [\d.]+[a-z]?", prompt)  # "Q1" is not an instruction.
        if self.name == self.prompt and is_label:
            prompt = ""
        references = read_references(sheet, row, self.references)
        points = read_number(sheet.cell(row, self.points))
        return Question(name, prompt, references, sheet.place(row), points=points)


def comparable(name: str) -> str:
    """Equal for two spellings of one question: case, spaces, quotes, end marks, leading zeros."""
    name = unicodedata.normalize("NFKC", name).casefold().translate(str.maketrans("‘’“”", "''\"\""))
    name = " ".join(name.split()).rstrip(" .?!:*")
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", name)


def _unread_columns(sheet: Sheet, columns: Columns, layout: QuestionColumns) -> list[str]:
    """A note on the key's other columns, which may hold points or references under another name."""
    known = {layout.name, layout.prompt, *layout.references}
    known.update(column for role in OPTIONAL for column in columns.find_all(sheet, role))
    unread = [
        repr(name[:40]) if name else f"column {letter(column)}"
        for column, name in enumerate(sheet.names)
        if column not in known and any(sheet.text(row, column) for row in sheet.body)
    ]
    note = (
        f"{sheet.path.name}: not reading {some(unread)}. "
        "Head a column 'points' or 'alternative' if it holds points or more references."
    )
    return [note] if unread else []


class Key:
    """A key file. Rows for the same question add to its references and its rules."""

    def __init__(self, path: Path, hints: Hints, columns: Columns) -> None:
        columns = replace(columns, is_key=True)
        hints = replace(hints, worksheet=None)
        self.sheet = sheet = read_sheet(path, hints, columns.recognise, is_key=True)
        layout = QuestionColumns(sheet, columns)
        if not layout.references:
            raise missing(sheet, "references")
        if layout.name is None and layout.prompt is None:
            raise missing(sheet, "question")
        self.warnings = sheet.warnings + layout.warnings
        self._by_name: dict[str, Question] = {}
        for row, fault in sheet.faults.items():
            if row in sheet.body:
                raise InputError(f"{sheet.place(row)}: {FAULTS[fault]}")
        naming = layout.prompt if layout.name is None else layout.name
        heading = sheet.text(sheet.header, naming)  # Merged down, it marks a second header row.
        rows = {row: layout.read(row) for row in sheet.body if sheet.text(row, naming) != heading}
        every = tuple(reference for q in rows.values() for reference in q.references)
        # A row may add rules alone, to the references of the rows around it.
        self.rules = RuleColumns(
            sheet, columns, {r: q.references or every for r, q in rows.items()}
        )
        self.warnings += [warning for _, warning in self.rules.doubts]
        self.notes = self.rules.notes + _unread_columns(sheet, columns, layout)
        for row, question in rows.items():
            self._add(question.with_rules(self.rules.read(row), question.place))
        self.questions = list(self._by_name.values())
        if not self.questions:
            raise InputError(f"{path} has no questions.")
        self._by_prompt = defaultdict(list)
        for question in self.questions:
            self._by_prompt[comparable(question.prompt)].append(question)

    def _add(self, question: Question) -> None:
        name = comparable(question.name or question.prompt)
        if not name:
            self.warnings.append(f"{question.place} names no question, and was left out.")
            return
        if earlier := self._by_name.get(name):
            if question.prompt and comparable(question.prompt) != comparable(earlier.prompt):
                raise InputError(
                    f"{question.place} and {earlier.place} give different prompts for the "
                    f"question {question.name!r}. Give each question its own name."
                )
            if len({question.points, earlier.points} - {None}) > 1:
                raise InputError(
                    f"{question.place} and {earlier.place} give different points for the "
                    f"question {question.title[:60]!r}. Keep one of them."
                )
            earlier = earlier.with_rules(question.rules, question.place)
            references = earlier.references + question.references
            points = question.points if earlier.points is None else earlier.points
            question = replace(earlier, references=references, points=points)
        self._by_name[name] = question

    def matches(self, name: str) -> Sequence[Question]:
        """The questions with this id or wording. A form may have put a number in front."""
        if not (name := comparable(name)):
            return ()
        if name in self._by_name:
            return (self._by_name[name],)
        unnumbered = re.sub(r"^(q|question )?\d+[.):] ", "", name)
        return self._by_prompt.get(name) or self._by_prompt.get(unnumbered, ())

    def find(self, name: str) -> Question | None:
        """The one question that matches."""
        return same[0] if len(same := self.matches(name)) == 1 else None
