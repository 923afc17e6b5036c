"""What was read, in words, so that a misread file is noticed before its marks are used."""

from answerlab.sheets.answers import Answers
from answerlab.sheets.entry import DEFAULT_POINTS

LISTED_POINTS = 20


def counted(count: int, noun: str) -> str:
    """Such as "1 pupil" or "1,200 pupils"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def overview(answers: Answers) -> str:
    """The sheet, the layout, the counts, and where names and points came from."""
    sheet, pupils = answers.sheet, answers.pupils
    rows = dict.fromkeys(entry.row for entry in answers.entries)
    layout = answers.layout.name if answers.is_form else "a row for each answer"
    sources = dict.fromkeys(column for row in rows for column in pupils.name_cells(row))
    people = {pupils.identity(row) if pupils.name(row) else row * answers.is_form for row in rows}
    counts = [
        *[counted(len(people), "pupil")] * bool(sources or answers.is_form),
        counted(len(answers.questions), "question"),
        counted(len(answers.entries), "answer"),
    ]
    sentences = [f"Read {sheet.label} as {layout}: {', '.join(counts)}."]
    if sources:
        sentences.append(f"Names are from {' and '.join(repr(sheet.names[c]) for c in sources)}.")
    else:
        sentences.append("It has no pupils' names.")
    points = {entry.question: entry.points for entry in answers.usable}
    if any(value is not None for value in points.values()):
        listed = ["?" if value is None else f"{value:g}" for value in points.values()]
        more = ", ..." * (len(listed) > LISTED_POINTS)
        sentences.append(f"Points: {', '.join(listed[:LISTED_POINTS])}{more}.")
        if answers.layout.hides_worth and any(q.points is None for q in points):
            sentences.append(
                "These are the highest awarded: a column 'points' in the key would set them."
            )
    elif sources or answers.is_form:
        sentences.append(f"No points are given, so each question is worth {DEFAULT_POINTS}.")
    return " ".join(sentences)
