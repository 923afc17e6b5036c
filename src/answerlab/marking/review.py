"""The review sheet: each different answer to a question once, with room for the teacher's mark."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from answerlab.marking.own_marks import Group, OwnMark
from answerlab.marking.points import Marked
from answerlab.sheets.sheet import FAULTS, Row
from answerlab.sheets.summary import VERDICTS
from answerlab.sheets.table import MARK, OPEN, OUT_OF, REVIEW, REVIEW_NAMES, Table


def review_table(marked: Sequence[Marked], own: Mapping[Group, OwnMark]) -> Table:
    """Open answers first, then the teacher's, then the rest: each by question, commonest first."""
    groups: dict[Group, list[Marked]] = defaultdict(list)
    places: dict[str, int] = {}
    for item in marked:
        groups[item.group].append(item)
        places.setdefault(item.group[0], len(places))
    # Rows with different rules may judge one answer differently. An open one stands for them.
    counts = [
        (min(same, key=lambda m: m.points is not None), len(same)) for same in groups.values()
    ]
    counts.sort(
        key=lambda c: (c[0].points is not None, c[0].own is None, places[c[0].group[0]], -c[1])
    )
    rows = [_row(item, count) for item, count in counts]
    rows += [
        [*group, m.points, m.out_of, None, m.points, 0, "Nobody gave it.", None, m.comment]
        for group, m in own.items()
        if group not in groups
    ]
    marks = REVIEW_NAMES.index(MARK), REVIEW_NAMES.index(OUT_OF)
    return Table(REVIEW, REVIEW_NAMES, rows, marks)


def _row(item: Marked, count: int) -> Row:
    result = item.scorers
    if result:
        verdict, closest = VERDICTS[result.verdict], result.closest_reference
        is_said = result.reason.casefold().startswith(verdict.casefold())
        view = result.reason if is_said else f"{verdict[0].upper()}{verdict[1:]}. {result.reason}"
    else:
        closest = "".join(item.entry.question.references[:1])
        view = f"Not scored: {FAULTS[item.entry.status]}" if item.own is None else "Not scored."
    counts_as = OPEN if item.points is None else item.points
    points = [item.own, item.out_of, item.suggested, counts_as]
    return [*item.group, *points, count, view, closest, item.comment]
