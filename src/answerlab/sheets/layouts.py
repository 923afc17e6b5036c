"""How each program lays out a quiz with a row for each pupil. A new export is a new entry here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

NEXT = "the column after the answer"


@dataclass(frozen=True)
class Layout:
    """`signs` and `answer` are patterns for whole headings, in any case.

    The groups `number` and `wording` of an answer's heading fill in the headings of the other
    columns of its question.
    """

    name: str
    signs: tuple[str, ...]
    """Each must fit a heading, or the sheet has another layout."""
    answer: str = r"(?P<wording>.+?)(: (answer|response))?"
    prompt: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    """The points awarded. On each row the first that is filled in counts."""
    worth: tuple[str, ...] = ()
    """The points to be had, unless the marks' heading is that number or they read "1 / 2"."""
    hides_worth: bool = False
    """Questions are worth different points, and the export does not say how many."""
    blank: str = ""
    """What stands in a cell that was left empty."""
    is_html: bool = False
    for_references: str = "Give them in a file with --key KEY"


NUMBERED = Layout(
    "numbered answers",
    signs=(r"(answer|response) ?1", r"(answer|response) ?2"),
    answer=r"(answer|response) ?(?P<number>\d+)",
    prompt=("question {number}", "prompt {number}"),
    references=tuple(
        f"{name} {{number}}"
        for name in ("right answer", "correct answer", "reference", "references")
    ),
    for_references="Give them in a file with --key KEY, or choose one --column answer=NAME",
)
# The first that fits is taken.
LAYOUTS = (
    Layout(
        "a Moodle export",
        signs=("response 1", "state|status|time taken|duration|grade/.*"),
        answer=r"response (?P<number>\d+)",
        prompt=("question {number}",),
        references=("right answer {number}",),
        blank="-",
        for_references="Download it again with 'right answer' ticked, or add --key KEY",
    ),
    Layout(
        "a Blackboard export",
        signs=(r"question id( \d+)?", r"(auto|manual) score( \d+)?"),
        answer=r"answer( (?P<number>\d+))?",
        prompt=("question {number}",),
        marks=("manual score {number}", "auto score {number}"),
        worth=("possible points {number}",),
        blank="<Unanswered>",
        is_html=True,
    ),
    Layout(
        "a Canvas export",
        signs=(r"\d+: .+", "n correct|sis id|section id"),
        answer=r"(?P<number>\d+): (?P<wording>.+)",
        marks=(NEXT,),
    ),
    Layout("a Google Forms quiz", signs=(r".+ \[score\]",), marks=("{wording} [score]",)),
    Layout(
        "a Microsoft Forms export",
        signs=("points - .+|completion time",),
        marks=("points - {wording}",),
        hides_worth=True,
    ),
    NUMBERED,
    Layout("a column for each question", signs=()),
)
# In any layout a teacher may add a column of their own marks.
OWN_MARKS = ("{heading}: mark", "{heading} mark", "{wording}: mark", "mark {number}")
# A sheet that was scored before has these too. In a form they follow "{heading}: ".
FIELDS = (
    "score",
    "suggested_mark",
    "verdict",
    "needs_review",
    "reason",
    "mistakes",
    "closest_reference",
    "meaning",
    "grammar",
    "status",
)


def tidy(heading: str) -> str:
    """A heading on one line, with single spaces."""
    return " ".join(heading.split())


def find_layout(names: Sequence[str], chosen: Mapping[str, Sequence[str]]) -> Layout:
    """The layout of a sheet with these headings. `answer="Antwort #"` describes a new one."""
    answers = [name for name in chosen.get("answer", ()) if "#" in name and name not in names]
    if answers:
        before, _, after = map(re.escape, tidy(answers[0]).partition("#"))

        def headings(*roles: str) -> tuple[str, ...]:
            named = (name for role in roles for name in chosen.get(role, ()) if "#" in name)
            return tuple(name.replace("#", "{number}") for name in named)

        return replace(
            NUMBERED,
            answer=rf"{before}(?P<number>\d+){after}",
            prompt=headings("prompt", "question") or NUMBERED.prompt,
            references=headings("references") or NUMBERED.references,
            marks=headings("mark"),
            worth=headings("points"),
            for_references='Name them with --column references="NAME #", or add --key KEY',
        )
    spaced = [tidy(name.replace("_", " ")) for name in names]
    return next(
        layout
        for layout in LAYOUTS
        if all(any(re.fullmatch(sign, n, re.IGNORECASE) for n in spaced) for sign in layout.signs)
    )
