"""Each pupil's points and total."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from answerlab.marking.points import Marked
from answerlab.sheets.answers import Answers
from answerlab.sheets.sheet import Row, some
from answerlab.sheets.table import MARK_BOOK, OPEN, OUT_OF, POINTS_OPEN, PUPIL, SO_FAR, TOTAL, Table

TOTALS = [TOTAL, OUT_OF, "Percent", SO_FAR, POINTS_OPEN]


@dataclass
class Paper:
    """One pupil's attempt at the quiz."""

    name: str
    address: str
    """An id or an email address, to tell namesakes apart."""
    answers: dict[str, Marked] = field(default_factory=dict)
    """By the label of the question."""

    @property
    def out_of(self) -> float:
        return round(sum(item.out_of for item in self.answers.values()), 6)

    @property
    def so_far(self) -> float:
        return round(sum(item.points or 0 for item in self.answers.values()), 6)

    @property
    def open_points(self) -> float:
        return round(sum(item.out_of for item in self.answers.values() if item.points is None), 6)

    @property
    def totals(self) -> Row:
        """There is no total while any of its points are open."""
        if self.open_points:
            return [OPEN, self.out_of, OPEN, self.so_far, self.open_points]
        percent = round(100 * self.so_far / self.out_of, 1) if self.out_of else None
        return [self.so_far, self.out_of, percent, self.so_far, 0]


def collect_papers(answers: Answers, marked: Sequence[Marked]) -> list[Paper]:
    """In the sheet's order. A second row in a form, or a second answer to a question, starts a
    second paper under the same name."""
    sheet, papers, turns = answers.sheet, {}, Counter[tuple]()
    identities = {row: answers.pupils.identity(row) for row in {m.entry.row for m in marked}}
    for item in marked:
        row, label = item.entry.row, item.group[0]
        name, identity = item.entry.student, identities[row]
        turns[identity, label] += 1
        which = (identity, row if answers.is_form or not name else turns[identity, label])
        if which not in papers:
            turns[identity, None] += 1
            place = f"{sheet.unit} {sheet.numbers[row]}"
            is_again = turns[identity, None] > 1
            shown = f"{name} ({place})" if name and is_again else name or f"No name ({place})"
            papers[which] = Paper(shown, answers.pupils.address(row))
        while label in papers[which].answers:  # One form asks the same question twice.
            label += " (again)"
        papers[which].answers[label] = item
    return list(papers.values())


def check_papers(answers: Answers, papers: Sequence[Paper]) -> list[str]:
    """With a row for each answer, a missing or misspelt name or question splits a paper."""
    count = len({label for paper in papers for label in paper.answers})
    short = [f"{p.name!r} ({len(p.answers)})" for p in papers if len(p.answers) < count]
    warning = (
        f"Some pupils have no row for some of the {count} questions, so their totals are out of "
        f"fewer points: {some(short)}. Check that every row has its name and question, spelt alike."
    )
    is_a_test = any(len(paper.answers) > 1 for paper in papers)  # Not one task for each pupil.
    return [warning] if short and is_a_test and not answers.is_form else []


def totals_table(papers: Sequence[Paper]) -> Table:
    """A row for each pupil."""
    has_ids = any(paper.address for paper in papers)
    rows = [[paper.name, *[paper.address] * has_ids, *paper.totals] for paper in papers]
    return Table(MARK_BOOK, [PUPIL, *["ID"] * has_ids, *TOTALS], rows)


def mark_book(papers: Sequence[Paper]) -> Table:
    """The totals, and a column for each question. It is empty where a pupil was not asked it."""
    worth = {label: item.out_of for paper in papers for label, item in paper.answers.items()}
    totals = totals_table(papers)
    names = [f"{label[:200]} (out of {most:g})" for label, most in worth.items()]
    rows = [
        [*row, *(_cell(paper.answers.get(label)) for label in worth)]
        for row, paper in zip(totals.rows, papers, strict=True)
    ]
    return Table(totals.title, totals.names + names, rows)


def _cell(item: Marked | None) -> float | str | None:
    if item is None:
        return None
    return OPEN if item.points is None else item.points
