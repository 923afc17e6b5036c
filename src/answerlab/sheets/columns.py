"""Which column holds what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from answerlab.errors import InputError
from answerlab.sheets.sheet import Sheet
from answerlab.sheets.table import plain

_LEARNER = "(student|pupil|learner|candidate|user)(s| s)?"
_ANSWER = "(answer|response)s?"
_RIGHT = "(correct|right|reference|model|expected|accepted|acceptable|sample|target)"
_QUESTION = "(question|item|task|exercise|q)"
_NUMBER = r"( ?\d+| [a-h])?"
_MORE_REFERENCES = (
    f"(alternatives?|(alternative|other {_RIGHT}) {_ANSWER}|also (accept|accepted|correct))"
    + _NUMBER
)
# The optional columns. Other columns have these names too, so they never decide the header's row.
RULES = {
    "wrong": [f"((known |common )?(wrong|incorrect)( ?{_ANSWER})?|reject|do not accept){_NUMBER}"],
    "required": [f"(required( ?words?| phrases?)?|must (use|include|contain)){_NUMBER}"],
    "form": ["(answer )?form|strict( form)?"],
}
_WORTH = (
    "(max|maximum|possible|available) (points|marks?|score)|(points|marks) (possible|available)"
)
OPTIONAL = {"points": [f"{_WORTH}|out of|worth"], **RULES}
NO_COLUMN = "none"  # As in --column form=none.
# A form asks for the name in the teacher's own words, and Microsoft Forms numbers a second "Name".
ASKING = r"(\d+ )?(please )?((what is|what s|whats|enter|type|write) )?(your )?"
FULL_NAME = rf"{ASKING}(full |first and last )?name( and (surname|class))?( please| here)? ?\d?"
IDS = [f"{_LEARNER} ?id|sis id", "user(s| s)?( ?name)?", "e ?mail( address)?"]
# For each role, patterns for the usual names. An earlier pattern wins over a later one.
NAMES = {
    "answer": ["answer", f"({_LEARNER} ?|given |your )?{_ANSWER}( text)?|transcript(ion)?"],
    "references": [
        f"(references?|solutions?|answer key|{_RIGHT} ?{_ANSWER})( s)?{_NUMBER}",
        f"(refs?|key|expected){_NUMBER}",
    ],
    "question": [f"{_QUESTION} ?(id|no|nr|number)", "question", f"{_QUESTION}s?"],
    "prompt": ["prompt", "prompts|question ?text|instructions?", "questions?", "task|exercise"],
    "mark": ["mark", r"(teacher( s)? |my )?(marks?|grade|points|score)( (out of )?\d+( \d+)?)?"],
    "student": [
        "(student|pupil|learner|candidate)(s| s)?(( full)? ?name)?|name of (the )?(student|pupil)",
        FULL_NAME,
        *IDS,
        "id",
    ],
    **OPTIONAL,
}
# A key has no pupils, so there an "answer" is a reference and an "id" is a question's.
KEY_NAMES = {
    "references": [*NAMES["references"], f"{_ANSWER}{_NUMBER}"],
    "question": [NAMES["question"][0], "id|no|nr|number", *NAMES["question"][1:]],
    "prompt": NAMES["prompt"],
    "points": [*OPTIONAL["points"], "points?|pts|marks?"],
    **RULES,
}


def _fits(heading: str, chosen: str) -> bool:
    """Is this the heading that the user means? A # in their name stands for any number."""
    if "#" in chosen and plain(re.sub(r"\d+", "0", heading)) == plain(chosen.replace("#", "0")):
        return True
    return plain(heading) == plain(chosen) != ""


def letter(column: int) -> str:
    """A spreadsheet's name for a column: A for 0, AA for 26."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@dataclass(frozen=True)
class Columns:
    """Finds columns by their usual names, or by those that the user has `chosen` for each role."""

    chosen: Mapping[str, Sequence[str]] = field(default_factory=dict)
    is_key: bool = False
    key: Sheet | None = None
    """The key's table, when these are the columns of answers that have one."""

    @property
    def _usual(self) -> dict[str, list[str]]:
        return KEY_NAMES if self.is_key else NAMES

    def recognise(self, names: Sequence[str]) -> int:
        """How many of these are names of columns that a sheet may need?"""
        chosen = [name for role in self.chosen for name in self._names(role)]
        roles = self._usual.keys() - {"student", *OPTIONAL}
        usual = "|".join(pattern for role in roles for pattern in self._usual[role])
        return sum(
            bool(re.fullmatch(usual, plain(name))) or any(_fits(name, own) for own in chosen)
            for name in names
        )

    def _names(self, role: str) -> list[str]:
        names = self.chosen.get(role, ())
        return [name for name in names if role not in OPTIONAL or name.lower() != NO_COLUMN]

    def named(self, sheet: Sheet, role: str) -> list[int]:
        """The columns that the user has chosen for a role."""
        found = []
        # The same letter cannot suit both files.
        is_keys = role in ("references", *OPTIONAL)
        by_letter = is_keys if self.is_key else not (self.key and is_keys)
        for name in self._names(role):
            if role in OPTIONAL and self._in_key(role, name):  # The answers' "Form" may be a class.
                continue
            found += (
                [c for c, own in enumerate(sheet.names) if own == name]
                or [c for c, own in enumerate(sheet.names) if _fits(own, name)]
                or [c for c in range(sheet.width) if by_letter and letter(c) == name]
            )
        return found

    def _in_key(self, role: str, name: str) -> bool:
        return bool(self.key and Columns({role: [name]}, is_key=True).named(self.key, role))

    def check_chosen(self, sheet: Sheet) -> None:
        """Refuse a `--column` that names nothing, in either the answers or their key."""
        for role in self.chosen:
            for name in self._names(role):
                alone = replace(self, chosen={role: [name]})
                if not self._in_key(role, name) and not alone.named(sheet, role):
                    raise InputError(f"{sheet.path} has no column {name!r}. {_listing(sheet)}")

    def find_all(self, sheet: Sheet, role: str) -> list[int]:
        """Every column that fits the role equally well."""
        is_off = len(self._names(role)) < len(self.chosen.get(role, ()))
        if (found := self.named(sheet, role)) or is_off:
            return found
        names = dict(enumerate(map(plain, sheet.names)))
        exclusive = (
            NAMES.keys() if role in OPTIONAL else {"answer", "references", "mark", *OPTIONAL}
        )
        for other in exclusive & self._usual.keys():
            for column in self.named(sheet, other):
                names[column] = ""
        if "closest reference" in names.values():  # Scored before: "score" is not the teacher's.
            names = {c: name for c, name in names.items() if not name.startswith("score")}
        for pattern in self._usual[role]:
            if found := [c for c, name in names.items() if re.fullmatch(pattern, name)]:
                break
        if found and role == "references":
            found.sort(key=lambda column: (len(names[column]), names[column]))
            found += [c for c, name in names.items() if re.fullmatch(_MORE_REFERENCES, name)]
        return found

    def find(self, sheet: Sheet, role: str) -> int | None:
        """The column for a role, if there is one."""
        found = self.find_all(sheet, role)
        if len(found) > 1:
            options = " and ".join(f"{sheet.names[c]!r} (column {letter(c)})" for c in found)
            flag = f"Choose one, as in --column {role}={letter(found[0])}."
            remedy = "Rename all but one." if self.is_key else flag
            raise InputError(f"In {sheet.path}, {options} could each hold the {role}. {remedy}")
        return found[0] if found else None


def missing(sheet: Sheet, role: str, alternative: str = "") -> InputError:
    """The error for a column that is needed and was not found."""
    return InputError(
        f"{sheet.path} has no column for the {role}. {_listing(sheet)} "
        f'Name the right one with --column {role}="NAME"{alternative}.'
    )


def _listing(sheet: Sheet) -> str:
    names = [repr(name[:40]) for name in sheet.names if name]
    return f"Its columns are {', '.join(names[:15])}{', ...' if len(names) > 15 else ''}."
