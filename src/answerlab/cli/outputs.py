"""The files that `answerlab score` writes. Each is checked before the scoring."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from answerlab.cli.destinations import check_destination, check_suffix
from answerlab.errors import InputError
from answerlab.marking.feedback import write_feedback
from answerlab.marking.mark_book import check_papers, collect_papers, mark_book, totals_table
from answerlab.marking.own_marks import Group, OwnMark
from answerlab.marking.points import Marked
from answerlab.marking.review import review_table
from answerlab.sheets import limits
from answerlab.sheets.answers import Answers
from answerlab.sheets.formats import STREAM, SUFFIXES, check_room, write_sheet, write_table
from answerlab.sheets.report import HTML_SUFFIXES, write_report
from answerlab.sheets.results import result_columns
from answerlab.sheets.summary import Summary

BYTES_PER_ANSWER = 30  # The least that a result takes up, in any format.
TOTAL_COLUMNS = 10


@dataclass(frozen=True)
class Outputs:
    sheet: Path
    report: Path | None
    marks: Path | None
    feedback: Path | None
    inputs: tuple[Path | None, ...]

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.sheet, self.report, self.marks, self.feedback) if path]

    @property
    def is_workbook(self) -> bool:
        return self.sheet.suffix.lower() == ".xlsx"

    def check_names(self) -> None:
        """Refuse what cannot be written, whatever the answers are."""
        for flag, path, suffixes in (
            ("-o", None if self.sheet == STREAM else self.sheet, SUFFIXES),
            ("--report", self.report, HTML_SUFFIXES),
            ("--marks", self.marks, (".csv", ".xlsx")),
        ):
            if path:
                check_destination(path, self.inputs)
                check_suffix(path, suffixes, flag)
        if path := self.feedback:
            if path.is_dir():
                check_destination(path / "feedback.html", ())
            else:
                check_destination(path, self.inputs)
                if path.suffix or path.exists():
                    check_suffix(path, HTML_SUFFIXES, "--feedback, unless it is a folder's,")
        if len({path.resolve() for path in self.paths}) < len(self.paths):
            raise InputError("Two of the outputs have the same name. Give each its own.")

    def check_room(self, answers: Answers, *, calibrated: bool) -> None:
        """Refuse what these answers cannot give, or have no room in."""
        addition, _ = result_columns(answers, {}, calibrated=calibrated, structured=False)
        check_room(answers.sheet, len(addition.new_names), self.sheet)
        if self.sheet != STREAM:
            check_destination(self.sheet, (), room=BYTES_PER_ANSWER * len(answers.entries))
        if (self.marks or self.feedback) and (obstacle := _why_no_mark_book(answers)):
            raise InputError(obstacle)

    def write(
        self,
        answers: Answers,
        marked: Sequence[Marked],
        own: Mapping[Group, OwnMark],
        summary: Summary,
        warnings: list[str],
        *,
        calibrated: bool,
    ) -> list[str]:
        """Write them all, and return any warnings about the sheet's columns and the totals."""
        structured = self.sheet == STREAM or self.sheet.suffix.lower() == ".jsonl"
        addition, remarks = result_columns(
            answers, summary.results, calibrated=calibrated, structured=structured
        )
        is_wanted = self.is_workbook or len(self.paths) > 1
        papers = (
            collect_papers(answers, marked) if is_wanted and not _why_no_mark_book(answers) else []
        )
        remarks += check_papers(answers, papers)
        if self.is_workbook:
            tables = [review_table(marked, own), *([mark_book(papers)] if papers else [])]
            addition = replace(addition, tables=tables)
        write_sheet(answers.sheet, addition, self.sheet)
        if self.report:
            write_report(self.report, answers, summary, warnings + remarks, totals_table(papers))
        if self.marks:
            write_table(mark_book(papers), self.marks, like=answers.sheet)
        if self.feedback:
            write_feedback(self.feedback, papers)
        return remarks


def _why_no_mark_book(answers: Answers) -> str:
    path = answers.sheet.path
    if not answers.is_form and not any(entry.student for entry in answers.entries):
        return (
            f"{path} has no pupils' names, which a mark book and feedback need. "
            'Name their column with --column student="NAME".'
        )
    questions = len({(e.question.title, e.question.references[:1]) for e in answers.entries})
    pupils = len({entry.student or entry.row for entry in answers.entries})
    if questions > limits.COLUMNS - TOTAL_COLUMNS or questions * pupils > limits.MARK_BOOK_CELLS:
        return f"{path} has too many pupils and questions for one mark book. Split it up."
    return ""
