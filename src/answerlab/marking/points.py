"""Each answer's points: the teacher's, or else the scorer's, or else open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from answerlab.errors import InputError
from answerlab.marking.own_marks import Group, OwnMark, groups_of
from answerlab.scoring.calibration import Calibration
from answerlab.scoring.result import UNMARKED, Result
from answerlab.sheets.answers import Answers
from answerlab.sheets.entry import DEFAULT_POINTS, TEACHER_MARKED, Entry
from answerlab.sheets.marks import Marks, has_marks, read_marks
from answerlab.sheets.overview import counted

# Without a calibration the verdict decides, so that no right answer gets 0.86 of a point.
SHARES = {"correct": 1, "language_error": 0.5}


@dataclass(frozen=True)
class Marked:
    entry: Entry
    group: Group
    out_of: float
    scorers: Result | None
    """The scorer's own result, whatever the teacher has said."""
    suggested: float | None
    """The points that go with it."""
    own: float | None
    comment: str
    result: Result | None
    """The scorer's result, with the teacher's mark and comment in it."""

    @property
    def points(self) -> float | None:
        """None while it is open: not scored, or waiting for review."""
        if self.own is not None:
            return self.own
        return None if self.scorers is None or self.scorers.needs_review else self.suggested


def out_of(entry: Entry) -> float:
    """What an answer can get."""
    return DEFAULT_POINTS if entry.points is None else entry.points


def check_own_marks(entries: Sequence[Entry], own: Mapping[Group, OwnMark]) -> list[str]:
    """Warnings about marks that fit no answer, or were given out of other points."""
    worth = {group: out_of(entry) for entry, group in groups_of(entries).items()} if own else {}
    unused = [mark for group, mark in own.items() if group not in worth]
    given = [(mark, worth[group]) for group, mark in own.items() if group in worth and mark.points]
    for mark, most in given:
        if (mark.points_of(most) or 0) > most:
            raise InputError(f"{mark.place}: your mark is more than the question's {most:g}.")
    warnings = [
        f"{mark.place}: the question is now worth {most:g}, not {mark.out_of:g}, so marks such as "
        "this one are scaled. A column 'points' in the key sets what a question is worth."
        for mark, most in given
        if mark.out_of not in (None, most)
    ][:1]
    if unused:
        warnings.append(
            f"No answer fits {counted(len(unused), 'mark')} of yours, such as that in "
            f"{unused[0].place}. Was the question reworded? In XLSX they stay in the review sheet."
        )
    return warnings


def award(
    entries: Sequence[Entry],
    results: Mapping[Entry, Result],
    own: Mapping[Group, OwnMark],
    calibration: Calibration | None,
) -> list[Marked]:
    """Every answer with its points."""
    marked = []
    for entry, group in groups_of(entries).items():
        most, mark, scorers = out_of(entry), own.get(group), results.get(entry)
        suggested, result = None, scorers
        if scorers and scorers.verdict not in UNMARKED:
            share = scorers.score if calibration else SHARES.get(scorers.verdict, 0)
            suggested = round(share * most, 2 if 0 < share < 1 else 6)
        points, comment = (mark.points_of(most), mark.comment) if mark else (None, "")
        if points is not None:
            entry = replace(entry, status=TEACHER_MARKED)
            result = _overruled(entry, scorers, points / most if most else 0, calibration)
        if result and comment:
            result = replace(result, reason=comment)
        marked.append(Marked(entry, group, most, scorers, suggested, points, comment, result))
    return marked


def _overruled(
    entry: Entry, scorers: Result | None, share: float, calibration: Calibration | None
) -> Result:
    """The scorer's explanation stays only where the teacher's mark agrees with its verdict."""
    said = scorers.verdict if scorers else None
    verdict: Any = "language_error" if said == "language_error" else "partly_right"
    if share in (0, 1):
        verdict = "correct" if share else "no_answer" if said == "no_answer" else "wrong"
    if scorers is None or verdict != said:
        closest = scorers.closest_reference if scorers else "".join(entry.question.references[:1])
        scorers = Result(0, verdict, closest, 0, 0, "Marked by your teacher.", False)
    mark = None
    if calibration:
        mark = round(calibration.worst_mark * (1 - share) + calibration.best_mark * share, 2)
    return replace(scorers, score=round(share, 3), needs_review=False, suggested_mark=mark)


def marks_to_learn(answers: Answers, own: Mapping[Group, OwnMark]) -> Marks:
    """The review sheet's marks, on top of the sheet's own if those are points too."""
    shares = {
        entry: points / out_of(entry)
        for entry, group in (groups_of(answers.entries) if own else {}).items()
        if group in own and entry.status == "scored" and out_of(entry)
        if (points := own[group].points_of(out_of(entry))) is not None
    }
    if not shares:
        return read_marks(answers)
    warnings = check_own_marks(answers.entries, own)
    if not has_marks(answers):
        return Marks(shares, True, warnings)
    sheets = read_marks(answers)
    if sheets.are_shares:
        return Marks(sheets.values | shares, True, warnings + sheets.warnings)
    if all(entry.points and 0 <= mark <= entry.points for entry, mark in sheets.values.items()):
        earlier = {entry: mark / out_of(entry) for entry, mark in sheets.values.items()}
        return Marks(earlier | shares, True, warnings + sheets.warnings)
    warnings.append(
        "Only the review sheet's marks are used. To use those beside the answers too, say what "
        "each question is worth, in a column 'max points'."
    )
    return Marks(shares, True, warnings)
