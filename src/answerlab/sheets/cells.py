"""Which cells of a sheet are answers, and to which question."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from answerlab.errors import InputError
from answerlab.sheets import limits
from answerlab.sheets.columns import RULES, Columns, missing
from answerlab.sheets.key import Key, Question, QuestionColumns, read_references
from answerlab.sheets.layouts import Layout
from answerlab.sheets.linking import Links, absent_questions, link, same_title, unkeyed_questions
from answerlab.sheets.pupils import Pupils
from answerlab.sheets.rule_columns import RuleColumns
from answerlab.sheets.sheet import Sheet
from answerlab.sheets.slots import Slot, cell_text


class Cell(NamedTuple):
    row: int
    column: int
    question: Question


@dataclass
class Found:
    cells: list[Cell]
    is_form: bool
    """One column for each question, rather than one row for each answer."""
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def find_cells(
    sheet: Sheet, layout: Layout, slots: list[Slot], key: Key | None, columns: Columns
) -> Found:
    """A sheet with one column of answers has a row for each answer. Any other is a form."""
    answers = columns.find_all(sheet, "answer")
    numbered = [slot.answer for slot in slots if slot.number]
    if answers and not (answers == numbered and "#" in "".join(columns.chosen.get("answer", ()))):
        return _row_by_row(sheet, layout, slots, key, columns)
    links, warnings = link(slots, key, Pupils(sheet, columns).columns) if key else ({}, [])
    used = [slot for slot in slots if slot in links or slot.references or (key and slot.varies)]
    if not used:
        raise _no_questions(sheet, layout, slots, key, columns)
    if role := next((role for role in RULES if columns.named(sheet, role)), None):
        raise InputError(f"{sheet.path} has a row for each pupil, so '{role}' belongs in the key.")
    limits.check(sheet.path, len(used) * len(sheet.body), limits.ROWS, "answers")
    if key and not layout.signs:
        _check_is_header(sheet, used, key)
    met: set[Question] = set()
    cells = [cell for row in sheet.body for cell in _form_row(row, used, links, key, met)]
    if key:
        spare = sorted(set(slots) - set(used), key=lambda slot: slot.answer)
        warnings += absent_questions(sheet, key, met, [s.wording or s.heading for s in spare])
        warnings += unkeyed_questions(_asked(sheet, spare, columns, used))
    return Found(cells, True, warnings)


def _asked(
    sheet: Sheet, slots: list[Slot], columns: Columns, used: Sequence[Slot] = ()
) -> list[Slot]:
    """Those that are questions of the quiz: by the layout, or else by their likeness to `used`."""
    names = Pupils(sheet, columns).columns
    slots = [slot for slot in slots if slot.answer not in names]
    if used and not any(slot.is_question for slot in used):
        families = {_family(slot.heading) for slot in used}
        return [s for s in slots if _family(s.heading) in families or s.looks_like_a_question]
    return [s for s in slots if s.is_question and (s.points(sheet.body[0]) or not s.marks)]


def _no_questions(
    sheet: Sheet, layout: Layout, slots: list[Slot], key: Key | None, columns: Columns
) -> InputError:
    if layout.signs and not key:
        return InputError(
            f"{sheet.path} was read as {layout.name}, and has no correct answers. "
            f"{layout.for_references}."
        )
    if key and (asked := _asked(sheet, slots, columns)):
        return InputError(
            f"None of the key's {len(key.questions)} questions is among the {len(asked)} of "
            f"{sheet.path}, such as {(asked[0].wording or asked[0].heading)[:80]!r}. "
            "Word them as they are there."
        )
    if families := _families(sheet):
        return missing(
            sheet,
            "answer",
            ". For a numbered column for each question, write # for the number, as in "
            '--column answer="NAME #", and likewise for prompt and references. It has '
            + ", ".join(map(repr, families[:6])),
        )
    form = "word the key's questions as its columns are" if key else "add --key KEY"
    return missing(sheet, "answer", f". For a form with one column per question, {form}")


def _family(heading: str) -> str:
    return re.sub(r"\d+$", "#", heading)


def _families(sheet: Sheet) -> list[str]:
    """Headings that recur with another number, such as "Antwort #"."""
    counts = Counter(map(_family, set(sheet.names)))
    found = (name for name in map(_family, sheet.names) if counts[name] > 1 and name != "#")
    return list(dict.fromkeys(found))


def _check_is_header(sheet: Sheet, slots: list[Slot], key: Key) -> None:
    """If questions run down a column, this "header" is a row of answers."""
    for slot in slots if sheet.header else ():
        found = sum(bool(key.find(sheet.text(row, slot.answer))) for row in sheet.body)
        if found > max(1, len(sheet.body) / 2) or found == len(sheet.body):
            raise InputError(
                f"{sheet.path} has no header that names the question and the answer. "
                'Name them with --column question="NAME" --column answer="NAME".'
            )


def _form_row(
    row: int, slots: list[Slot], links: Links, key: Key | None, met: set[Question]
) -> Iterator[Cell]:
    """One pupil's answers. The key's questions among them are added to `met`."""
    sheet, seen = slots[0].sheet, set()
    for slot in slots:
        prompt = slot.wording or slot.text(row, slot.prompt)
        question = links.get(slot) or (key.find(prompt) if key and slot.varies else None)
        if question is None:
            references = read_references(sheet, row, slot.references)
            name = "" if slot.varies else slot.number
            question = Question(name, prompt, references, sheet.place(row))
        elif question in seen:
            raise same_title(sheet, prompt)
        else:
            seen.add(question)
        if slot.layout.signs and not question.prompt:
            question = replace(question, prompt=prompt)
        yield Cell(row, slot.answer, question)
    met |= seen


def _row_by_row(
    sheet: Sheet, layout: Layout, slots: list[Slot], key: Key | None, columns: Columns
) -> Found:
    answer = columns.find(sheet, "answer")
    assert answer is not None
    own_columns = QuestionColumns(sheet, columns, with_references=key is None)
    found = Found([], False, own_columns.warnings)
    if (family := _family(sheet.names[answer])) in _families(sheet):
        found.warnings.append(
            f"Only {sheet.names[answer]!r} is scored, and {sheet.path.name} has more columns like "
            f'it. To score them all, write --column answer="{family}".'
        )
    for slot in slots:
        if slot.answer == answer and slot.number:  # One question of a form, chosen by itself.
            if slot.references and not key and "references" not in columns.chosen:
                own_columns.references = list(slot.references)
            if own_columns.prompt is None:
                own_columns.prompt = slot.prompt
    if not key and not own_columns.references:
        raise missing(sheet, "references", ", or give them in a file with --key KEY")
    if key and own_columns.name is None and own_columns.prompt is None:
        raise missing(sheet, "question")
    questions = {}
    for row in sheet.body:
        own = own_columns.read(row)
        if layout.is_html:
            own = replace(own, prompt=cell_text(sheet, layout, row, own_columns.prompt))
        keyed = (key.find(own.name) or key.find(own.prompt)) if key else None
        if keyed and keyed.references and not keyed.prompt:
            keyed = replace(keyed, prompt=own.prompt)
        if keyed and keyed.points is None and own.points is not None:
            keyed = replace(keyed, points=own.points)
        questions[row] = keyed or own
    whole = {row: q.references for row, q in questions.items() if row not in sheet.faults}
    rules = RuleColumns(sheet, columns, whole)
    found.cells = [
        Cell(row, answer, q.with_rules(rules.read(row), sheet.place(row)) if row in whole else q)
        for row, q in questions.items()
    ]
    keyed_roles = {role for role, _ in key.rules.used} if key else set()
    found.warnings += [warning for role, warning in rules.doubts if role not in keyed_roles]
    found.notes = rules.notes
    return found
