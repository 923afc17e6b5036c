"""A table that answerlab makes: the review sheet, or the mark book."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

QUESTION, ANSWER, MARK, COMMENT = "Question", "Answer", "Your mark", "Your comment"
OUT_OF, COUNTS_AS = "Out of", "Counts as"
_SCORERS = ["Suggested", COUNTS_AS, "Pupils", "Scorer's view", "Closest in your key"]
REVIEW_NAMES = [QUESTION, ANSWER, MARK, OUT_OF, *_SCORERS, COMMENT]
PUPIL, TOTAL, SO_FAR, POINTS_OPEN = "Pupil", "Total", "Points so far", "Points open"
REVIEW, MARK_BOOK = "Review", "Mark book"
OPEN = "open"  # In place of points that nobody has given yet.
OPEN_COLOUR = "FBDF9D"


@dataclass(frozen=True)
class Table:
    title: str
    names: list[str]
    rows: list[list[Any]]
    marks: tuple[int, int] | None = None
    """The column in which the teacher types marks, and the one with the most that each may be."""


def plain(name: str) -> str:
    """A column's name without its case, punctuation and extra spaces."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def own_kind(headings: Iterable[object]) -> str | None:
    """`REVIEW` or `MARK_BOOK`, if an earlier run wrote these headings. Some may be retyped."""
    names = {plain(str(heading)) for heading in headings}

    def count(*signs: str) -> int:
        return len(names.intersection(map(plain, signs)))

    if count(MARK, *_SCORERS) >= 3 or count(QUESTION, ANSWER, MARK, "Pupils") == 4:
        return REVIEW
    return MARK_BOOK if count(PUPIL, TOTAL, SO_FAR, POINTS_OPEN) >= 3 else None
