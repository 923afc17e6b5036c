"""A long run as a chapter shows it. It is drawn from the records, and measures nothing."""

from html import escape
from typing import Any

import matplotlib.pyplot as plt

from answerlab.course.display import table_output
from answerlab.course.plots import as_output
from answerlab.course.records import read_records, results_dir
from answerlab.evaluation.intervals import Estimate
from answerlab.experiments.catalogue import find_long_run
from answerlab.experiments.comparison import Comparison
from answerlab.experiments.plan import Row
from answerlab.experiments.records import long_runs_dir


def compare(name: str) -> Comparison:
    """The long run of this name, beside what its chapter recorded at `book`."""
    run = find_long_run(name)
    record = read_records(run.chapter, results_dir()).get("book")
    figures = {
        label: Estimate(f["value"], f["low"], f["high"]) if "low" in f else f["value"]
        for label, f in (record["metrics"] if record else {}).items()
    }
    return Comparison.read(run, figures, long_runs_dir())


def _curve(comparison: Comparison) -> dict[str, Any]:
    """Each label's figure against its training pairs, on a log axis."""
    _, ax = plt.subplots()
    labels = list(dict.fromkeys(row.label for row in comparison.long if row.training_pairs))
    kinds: dict[str, tuple[list[Row], dict[str, Any]]] = {
        "long run": (comparison.long, {"marker": "o"}),
        "short run": (comparison.short, {"marker": "o", "markerfacecolor": "white"}),
        "quoted": (comparison.run.quoted(), {"marker": "*", "markersize": 12}),
    }
    for number, label in enumerate(labels):
        ax.plot([], [], color=f"C{number}", linewidth=6, label=label)
        for rows, style in kinds.values():
            for row in rows:
                if row.label == label and (size := row.training_pairs):
                    if isinstance(row.figure, Estimate):
                        ax.vlines(size, row.figure.low, row.figure.high, color=f"C{number}")
                    ax.plot(size, row.value, color=f"C{number}", **style)
    for kind, (_, style) in kinds.items():
        ax.plot([], [], linestyle="", color="black", label=kind, **style)
    ax.set(xscale="log", xlabel="Training pairs", ylabel=comparison.run.metric)
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return as_output(f"{comparison.run.metric} against training pairs, as in the table above.")


def draw(name: str) -> list[dict[str, Any]]:
    """A cell's outputs: the table, how far the run has got, and for trainings their curve."""
    comparison = compare(name)
    table = comparison.table().map(lambda value: f"{value:,}" if type(value) is int else value)
    status = comparison.status()
    outputs = [
        {"data": table_output(table, index=False), "metadata": {}},
        {"data": {"text/html": f"<p>{escape(status)}</p>", "text/plain": status}, "metadata": {}},
    ]
    if len({row.training_pairs for row in comparison.long} - {None}) > 1:
        outputs.append(_curve(comparison))
    return outputs
