"""A long run as a chapter shows it. It is drawn from the records, and measures nothing."""

from collections import Counter
from html import escape
from statistics import fmean
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from answerlab.course.display import table_output
from answerlab.course.drawings.forgetting import RUNS
from answerlab.course.plots import COLOURS, as_output
from answerlab.course.records import read_records, results_dir
from answerlab.evaluation.intervals import Estimate
from answerlab.experiments.catalogue import find_long_run
from answerlab.experiments.comparison import Comparison
from answerlab.experiments.plan import Row
from answerlab.experiments.records import long_runs_dir

KINDS: dict[str, dict[str, Any]] = {
    "long run": {"marker": "o"},
    "short run": {"marker": "o", "markerfacecolor": "white"},
    "quoted": {"marker": "*", "markersize": 12},
}


def compare(name: str) -> Comparison:
    """The long run of this name, beside what its chapter recorded at `book`."""
    run = find_long_run(name)
    record = read_records(run.chapter, results_dir()).get("book")
    figures = {
        label: Estimate(f["value"], f["low"], f["high"]) if "low" in f else f["value"]
        for label, f in (record["metrics"] if record else {}).items()
    }
    return Comparison.read(run, figures, long_runs_dir())


def _rows_by_kind(comparison: Comparison) -> dict[str, list[Row]]:
    found = comparison.long, comparison.short, comparison.run.quoted()
    return dict(zip(KINDS, found, strict=True))


def _model_and_measure(row: Row) -> tuple[str, str]:
    """A label such as "Joint: STS-B test Spearman" names both. Any other is a model's name."""
    model, _, measure = row.label.partition(": ")
    return model, measure


def _measures(comparison: Comparison) -> list[str]:
    """The measures that get a panel: ours that the source has too, or else the long run's."""
    long, short, quoted = (
        [_model_and_measure(row)[1] for row in rows if row.training_pairs]
        for rows in _rows_by_kind(comparison).values()
    )
    shared = [measure for measure in long or short if measure in quoted]
    return list(dict.fromkeys(shared or long))


def _models(comparison: Comparison, measures: list[str]) -> list[str]:
    """The models with a point in some panel. A lone trial of the long run stays in the table."""
    points = [
        (_model_and_measure(row)[0], kind)
        for kind, rows in _rows_by_kind(comparison).items()
        for row in rows
        if row.training_pairs and _model_and_measure(row)[1] in measures
    ]
    counts = Counter(model for model, _ in points)
    return list(dict.fromkeys(m for m, kind in points if counts[m] > 1 or kind != "long run"))


def _plot(ax: Axes, rows: list[Row], kind: str, colour: str) -> None:
    """One model's figures of one kind. A long run's are joined, and its seeds averaged."""
    points = []
    for size in sorted({row.training_pairs for row in rows if row.training_pairs}):
        own = [row for row in rows if row.training_pairs == size]
        values, figure = [row.value for row in own], own[0].figure
        points.append((size, fmean(values)))
        if len(own) > 1:
            ax.vlines(size, min(values), max(values), color=colour)
        elif isinstance(figure, Estimate):
            ax.vlines(size, figure.low, figure.high, color=colour)
    line = "-" if kind == "long run" else ""
    ax.plot(*zip(*points, strict=True), color=colour, ls=line, **KINDS[kind])


def _curve(comparison: Comparison) -> dict[str, Any]:
    """Each model's figure against its training pairs, on a log axis, with a panel a measure."""
    measures, metric = _measures(comparison), comparison.run.metric
    size = (7, 3.6 if len(measures) == 1 else 2.3 * len(measures))
    _, axes = plt.subplots(len(measures), sharex=True, squeeze=False, figsize=size)
    top, bottom = axes[0, 0], axes[-1, 0]
    for number, model in enumerate(_models(comparison, measures)):
        colour = COLOURS[RUNS[model.lower()]] if model.lower() in RUNS else f"C{number}"
        top.plot([], [], color=colour, linewidth=6, label=model)
        for ax, measure in zip(axes[:, 0], measures, strict=True):
            ax.set_ylabel(measure or metric)
            for kind, rows in _rows_by_kind(comparison).items():
                own = [row for row in rows if _model_and_measure(row) == (model, measure)]
                _plot(ax, own, kind, colour)
    for kind, rows in _rows_by_kind(comparison).items():
        if rows:
            top.plot([], [], linestyle="", color="black", label=kind, **KINDS[kind])
    bottom.set(xscale="log", xlabel="Training pairs")
    top.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return as_output(f"{metric} against training pairs, as in the table above.")


def tables(comparison: Comparison) -> list[pd.DataFrame]:
    """The run's table. Trainings get a line each and a column a panel, and other rows follow."""
    run, measures = comparison.run, _measures(comparison)
    if not measures or run.findings or run.table:
        return [comparison.table()]
    lines: dict[tuple, dict[str, Any]] = {}
    others = []
    for kind, rows in _rows_by_kind(comparison).items():
        for row in rows:
            model, measure = _model_and_measure(row)
            line: dict[str, Any] = {"Model": model, "Trained on": row.training_pairs}
            if measure in measures and (measure or row.training_pairs):
                key = model, row.training_pairs or 0, kind, row.seed
                line = lines.setdefault(key, line | {"Run": kind})
                line[measure or run.metric] = row.figure
                if len(measures) == 1:
                    line["Judged on"] = row.judged
            else:
                others.append(line | {"Measure": measure or None, kind.capitalize(): row.figure})
    main = [lines[key] for key in sorted(lines, key=lambda key: key[:2])]
    found = (pd.DataFrame(table, dtype=object) for table in (main, others) if table)
    return [table.dropna(axis="columns", how="all") for table in found]


def draw(name: str) -> list[dict[str, Any]]:
    """A cell's outputs: the tables, how far the run has got, and for trainings their curve."""
    comparison = compare(name)
    shown = [
        table.map(lambda value: f"{value:,}" if type(value) is int else value)
        for table in tables(comparison)
    ]
    status = comparison.status()
    outputs = [
        *({"data": table_output(table, index=False), "metadata": {}} for table in shown),
        {"data": {"text/html": f"<p>{escape(status)}</p>", "text/plain": status}, "metadata": {}},
    ]
    if len({row.training_pairs for row in comparison.long} - {None}) > 1:
        outputs.append(_curve(comparison))
    return outputs
