"""Turn results into a sheet's new columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from itertools import count
from typing import Any

from answerlab.scoring.result import UNMARKED, Mistake, Result
from answerlab.sheets.answers import Answers
from answerlab.sheets.entry import TEACHER_MARKED, Entry
from answerlab.sheets.json_lines import JsonSheet
from answerlab.sheets.layouts import FIELDS
from answerlab.sheets.numbers import read_number
from answerlab.sheets.sheet import Addition, Row, Sheet

# Plain quotes keep an ASCII file in ASCII, which every spreadsheet opens unharmed.
PLAIN_QUOTES = str.maketrans("“”", '""')


def describe_mistake(mistake: Mistake) -> str:
    """For example "agreement: go -> goes"."""
    if mistake.correction is None:
        return f"{mistake.kind}: {mistake.text}"
    return f"{mistake.kind}: {mistake.text} -> {mistake.correction or '(leave out)'}"


def result_fields(result: Result) -> dict[str, Any]:
    """An answer that was not judged has no scores: a zero would be averaged into a mark book."""
    scores = ("score", "meaning", "grammar") if result.verdict in UNMARKED else ()
    return asdict(result) | dict.fromkeys(scores)


def _cells(entry: Entry, result: Result | None, structured: bool) -> dict[str, Any]:
    if result is None:
        return {"needs_review": True, "status": entry.status}
    cells = result_fields(result)
    cells["status"] = result.verdict if result.verdict in UNMARKED else entry.status
    if entry.status == TEACHER_MARKED:
        cells |= {"meaning": None, "grammar": None}
    if not structured:
        cells["mistakes"] = "; ".join(map(describe_mistake, result.mistakes))
        cells["reason"] = result.reason.translate(PLAIN_QUOTES)
    return cells


def _unique(wanted: list[str], existing: list[str]) -> list[str]:
    """Number any name that is taken: `score` becomes `score_2`."""
    taken, names = {name.casefold() for name in existing}, []
    for name in wanted:
        options = (f"{name}_{number}" if number > 1 else name for number in count(1))
        names.append(next(option for option in options if option.casefold() not in taken))
        taken.add(names[-1].casefold())
    return names


def _prefixes(answers: Answers) -> list[str]:
    """What each question's headings start with. Only a form has several sets of them."""
    if not answers.is_form:
        return [""]
    prefixes, turns = [], Counter[str]()
    for column in dict.fromkeys(entry.column for entry in answers.entries):
        heading = " ".join(answers.sheet.names[column].split())[:200]
        turns[heading] += 1
        prefixes.append(f"{heading} ({turns[heading]}): " if turns[heading] > 1 else f"{heading}: ")
    return prefixes


def _earlier_results(sheet: Sheet, prefixes: list[str]) -> dict[str, int]:
    """The columns that the last run left, by their usual names. Only a whole set counts."""
    columns, found = defaultdict(list), {}
    for column, name in enumerate(sheet.names):
        columns[re.sub(r"_\d+$", "", name)].append(column)
    for prefix in () if isinstance(sheet, JsonSheet) else prefixes:  # Its lines are only added to.
        own = {}
        for anchor in columns[f"{prefix}closest_reference"][-1:]:
            for field in FIELDS:
                side = FIELDS.index(field) - FIELDS.index("closest_reference")
                near = [c for c in columns[prefix + field] if (c - anchor) * side >= 0]
                if near:
                    own[field] = min(near, key=lambda column: abs(column - anchor))
        if own.keys() >= set(FIELDS) - {"suggested_mark"}:
            found.update({prefix + field: column for field, column in own.items()})
    return found


def result_columns(
    answers: Answers, results: Mapping[Entry, Result], *, calibrated: bool, structured: bool
) -> tuple[Addition, list[str]]:
    """The columns of results, and warnings if some were renamed, or replace different ones.

    `structured` keeps mistakes as objects, for a program to read.
    """
    sheet, prefixes = answers.sheet, _prefixes(answers)
    earlier = _earlier_results(sheet, prefixes)
    has_marks = calibrated or any(f"{prefix}suggested_mark" in earlier for prefix in prefixes)
    fields = [field for field in FIELDS if has_marks or field != "suggested_mark"]
    wanted = [prefix + field for prefix in prefixes for field in fields]
    new = [name for name in wanted if name not in earlier]
    renamed = dict(zip(new, _unique(new, sheet.names), strict=True))
    names = [renamed.get(name) or sheet.names[earlier[name]] for name in wanted]
    rows: dict[int, Row] = defaultdict(list)
    changed = []
    for entry in answers.entries:
        cells = _cells(entry, results.get(entry), structured)
        prefix = prefixes[len(rows[entry.row]) // len(fields)]
        score, verdict = (
            sheet.cell(entry.row, earlier.get(prefix + f)) for f in ("score", "verdict")
        )
        before, after = (read_number(score), verdict), (cells.get("score"), cells.get("verdict"))
        if verdict and before != after and entry.status != TEACHER_MARKED:
            changed.append(entry.row)
        rows[entry.row] += map(cells.get, fields)
    warnings = [
        f"The sheet already has a column {old!r}. Such columns are kept as they are, "
        f"and the new results are named like {name!r}."
        for old, name in renamed.items()
        if old != name
    ][:1]
    if changed:
        warnings.append(
            f"The scores or verdicts in {sheet.places(changed)} are replaced by different ones. "
            "A mark of your own lasts if it is in the review sheet of an XLSX output."
        )
    # The formula behind an error is all that is left of what was typed.
    places = [(entry.row, entry.column) for entry in answers.entries if entry.status != "altered"]
    reused = {sheet.names[column]: column for column in earlier.values()}
    return Addition(names, dict(rows), places, reused), warnings
