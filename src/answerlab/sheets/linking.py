"""Link a form's columns to the key's questions: by wording, or else by number, or else by order."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from rapidfuzz import fuzz, process

from answerlab.errors import InputError
from answerlab.sheets.columns import letter
from answerlab.sheets.key import Key, Question, comparable
from answerlab.sheets.sheet import NAMED_IN_WARNINGS, Sheet, some
from answerlab.sheets.slots import Slot

Links = dict[Slot, Question]


def link(slots: Sequence[Slot], key: Key, name_columns: Collection[int]) -> tuple[Links, list[str]]:
    """The question of each column that has one, and a warning if only their order says so."""
    steady = [slot for slot in slots if not slot.varies]
    links, namesakes = _by_wording(steady, key)
    keyed = links.keys() | namesakes
    asked = [s for s in slots if s in keyed or (s.is_question and s.answer not in name_columns)]
    if _are_places(asked):
        asked.sort(key=lambda slot: int(slot.number))
    links |= _by_number(asked, key, links)
    # A quiz may also ask for a class or a comment, for no points.
    if len(asked) != len(key.questions):
        asked = [s for s in asked if s in links or s in keyed or s.points(s.sheet.body[0])]
    ordered = _by_order(asked, key, links, namesakes)
    _check_order(ordered, key)
    links |= ordered
    if unlinked := [slot for slot in namesakes if slot not in links]:
        raise same_title(unlinked[0].sheet, unlinked[0].wording or unlinked[0].heading)
    pairs = [f"column {letter(s.answer)} is {q.title[:80]!r}" for s, q in ordered.items()]
    warning = f"Matched to the key by order alone: {some(pairs, '; ')}. Check that this is right."
    return links, [warning] if pairs else []


def same_title(sheet: Sheet, title: str) -> InputError:
    """The error for two questions that the key cannot tell apart."""
    return InputError(
        f"{sheet.path} has several questions called {title[:80]!r}. Give each its own row in the "
        "key, in the form's order, with a different number in a column 'number'."
    )


def _by_wording(slots: Sequence[Slot], key: Key) -> tuple[Links, dict[Slot, None]]:
    """The links, and the columns that share a title more often than the key has it."""
    groups = defaultdict(list)
    for slot in slots:
        if found := key.matches(slot.heading) or key.matches(slot.wording):
            groups[found[0]].append((slot, found))
    links: Links = {}
    namesakes: dict[Slot, None] = {}
    for group in groups.values():
        same, questions = [slot for slot, _ in group], group[0][1]
        if len(same) == len(questions):
            links.update(zip(same, questions, strict=True))
        elif len(same) > 1:
            namesakes |= dict.fromkeys(same)
    return links, namesakes


def _number(question: Question) -> int | None:
    match = re.fullmatch(r"(?:q|question)? ?(\d{1,15})", comparable(question.name))
    return int(match[1]) if match else None


def _are_places(slots: Sequence[Slot]) -> bool:
    """Are the columns numbered 1, 2, 3, rather than by a program's ids?"""
    return {slot.number for slot in slots} == {str(place + 1) for place in range(len(slots))}


def _by_number(slots: Sequence[Slot], key: Key, links: Links) -> Links:
    numbers = {slot: int(slot.number[:15]) for slot in slots if slot.number}
    if any(_number(q) not in (None, numbers.get(slot)) for slot, q in links.items()):
        return {}  # The key counts in its own way.
    taken = set(links.values())
    spare = {_number(question): question for question in key.questions if question not in taken}
    # A program's ids may overlap the key's 1, 2, 3 by chance.
    if not _are_places(slots) and not spare.keys() <= set(numbers.values()):
        return {}
    return {
        s: spare[n] for s, n in numbers.items() if n in spare and s not in links and not s.varies
    }


def _by_order(slots: Sequence[Slot], key: Key, links: Links, namesakes: Collection[Slot]) -> Links:
    """Only if the two lists are equally long, and no wording speaks against it."""
    is_numbered = None not in map(_number, key.questions)
    questions = sorted(key.questions, key=lambda q: (_number(q) or 0) if is_numbered else 0)
    if len(slots) != len(questions):
        return {}
    pairs = dict(zip(slots, questions, strict=True))
    if any(pairs[slot] != question for slot, question in links.items()):
        return {}
    return {
        slot: question
        for slot, question in pairs.items()
        if slot not in links and not slot.varies
        if is_numbered or slot in namesakes or not (slot.wording and question.prompt)
    }


def _check_order(ordered: Links, key: Key) -> None:
    """Refuse a link if the pupils plainly answered another question of the key."""
    owners = {comparable(text): q for q in key.questions for text in q.references}
    for slot, question in ordered.items():
        given = [comparable(slot.text(row, slot.answer)) for row in slot.sheet.body]
        if set(given).isdisjoint(map(comparable, question.references)):
            for other, count in Counter(filter(None, map(owners.get, given))).most_common(1):
                if count >= max(min(2, len(given)), len(given) / 4):
                    raise InputError(
                        f"By its place, {slot.heading[:80]!r} in {slot.sheet.path} is the key's "
                        f"{question.title[:80]!r}, but its answers fit {other.title[:80]!r}. Put "
                        "the key in the quiz's order, or word its questions as the columns are."
                    )


def absent_questions(
    sheet: Sheet, key: Key, met: Collection[Question], spare: list[str]
) -> Iterator[str]:
    """Warnings about the key's questions that were not `met`. `spare` has the unused wordings."""
    absent = [question for question in key.questions if question not in met]
    for question in absent[:NAMED_IN_WARNINGS]:
        wanted = question.prompt or question.name
        close = process.extractOne(wanted, spare, scorer=fuzz.ratio, score_cutoff=80)
        hint = f" If it is {close[0]!r}, use that wording in the key." if close else ""
        yield f"{sheet.path.name} has no column for the question {question.title!r}.{hint}"
    if (rest := len(absent) - NAMED_IN_WARNINGS) > 0:
        yield f"{sheet.path.name} has no column for {rest:,} more of the key's questions."


def unkeyed_questions(slots: Sequence[Slot]) -> list[str]:
    """A warning about questions of the quiz that are left out."""
    titles = [repr((slot.wording or slot.heading)[:80]) for slot in slots]
    return [f"Not in the key, so not scored: {some(titles)}."] if titles else []
