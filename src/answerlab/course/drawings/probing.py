"""The pictures of chapter 17. As in chapter 9, a token's vector is pink and a sentence's is red."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from answerlab.course.drawings.canvas import canvas
from answerlab.course.drawings.matrices import written
from answerlab.course.plots import COLOURS, plot_estimates
from answerlab.evaluation.intervals import Estimate

WIDTH = 6.4  # Inches: narrow enough for a phone.
LABELS = {"entailment": ("blue", "o"), "neutral": ("grey", "s"), "contradiction": ("red", "X")}


def _arrow(ax: Axes, start: Any, end: Any, colour: str, width: float = 2) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": width, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(end), tuple(start), arrowprops=style)


def _point(vector: np.ndarray) -> str:
    return f"({', '.join(map(written, vector))})"


def added_word(sentences: Sequence[Mapping[str, Sequence[float]]], added: Sequence[float]) -> None:
    """For each sentence: its token vectors head to tail, and their sum with and without *not*."""
    _, axes = plt.subplots(len(sentences), figsize=(WIDTH, 2.5 * len(sentences)), squeeze=False)
    sums = [np.sum(list(tokens.values()), axis=0) for tokens in sentences]
    for ax, tokens, total in zip(axes[:, 0], sentences, sums, strict=True):
        tip, denied = np.zeros(2), total + added
        for word, vector in tokens.items():
            _arrow(ax, tip, tip + vector, COLOURS["purple"])
            x, y = tip + np.divide(vector, 2)
            ax.text(x, y - 0.6, f"{word}\n{_point(np.array(vector))}", ha="center", va="top")
            tip = tip + vector
        _arrow(ax, total, denied, COLOURS["blue"])
        ax.text(*(total + np.divide(added, 2) + (0.4, 0)), f"not\n{_point(np.array(added))}")
        for end in (total, denied):
            _arrow(ax, (0, 0), end, COLOURS["red"], 1.5)
            ax.text(end[0] + 0.4, end[1], f"sum {_point(end)}", color=COLOURS["red"], va="center")
        cosine = total @ denied / np.linalg.norm(total) / np.linalg.norm(denied)
        ax.set_title(f"{' '.join(tokens)}: cosine {cosine:.2f}", loc="left", weight="bold")
        ax.set(aspect="equal", xlim=(-0.5, max(x for x, _ in sums) + 6), ylim=(-4.5, 6))
        ax.axis("off")


def shaded_table(table: pd.DataFrame, colours: str, number_format: str) -> Axes:
    """Numbers from 0 to 1, darker for larger. A missing one leaves a gap."""
    _, ax = plt.subplots(figsize=(WIDTH, 0.7 + 0.33 * len(table)))
    style = {"vmin": 0, "vmax": 1, "cbar": False, "linewidths": 1}
    sns.heatmap(table, ax=ax, cmap=colours, annot=True, fmt=number_format, **style)
    ax.xaxis.tick_top()
    ax.tick_params(rotation=0, length=0)
    ax.set(xlabel="", ylabel="")
    ax.grid(visible=False)
    return ax


def _shade_passing(ax: Axes, kind: str, margin: float) -> None:
    ends = (-margin, margin) if kind == "invariance" else (-1.05, -margin)
    ax.axvspan(*ends, color=COLOURS["green"], alpha=0.15, linewidth=0)
    ax.axvline(0, color=COLOURS["grey"], linewidth=1)
    ax.set_xlim(-1.05, margin + 0.05)
    ax.set_xticks(np.arange(-1, margin + 0.05, 0.25))
    ax.grid(visible=False)


def two_tests(examples: Mapping[str, tuple[str, float]], margin: float) -> None:
    """For each kind of test, an edit as an arrow, and the zone in which it ought to end."""
    _, axes = plt.subplots(len(examples), figsize=(WIDTH, 3.2), sharex=True)
    for ax, (kind, (edit, change)) in zip(axes, examples.items(), strict=True):
        _shade_passing(ax, kind, margin)
        _arrow(ax, (0, 0.3), (change, 0.3), "black")
        ax.text(change - 0.02, 0.3, f"{edit}: {written(change)}", ha="right", va="center")
        middle = -margin / 2 if kind == "invariance" else -(1 + margin) / 2
        ax.text(middle, 0.75, "should\nend here", ha="center", va="center", style="italic")
        ax.set_title(f"{kind.capitalize()} test", loc="left", weight="bold")
        ax.set(yticks=[], ylim=(0, 1))
    axes[-1].set_xlabel("Change in the score")


def changes_by_test(pairs: pd.DataFrame, changes: np.ndarray, margin: float) -> None:
    """A dot for each minimal pair, a row for each test, and a panel for each kind of test."""
    kinds = dict(list(pairs.assign(change=changes).groupby("kind", sort=False)))
    heights = [part["test"].nunique() for part in kinds.values()]
    size = (WIDTH, 1.3 + 0.3 * sum(heights))
    _, axes = plt.subplots(
        len(kinds), figsize=size, sharex=True, height_ratios=heights, squeeze=False
    )
    for ax, (kind, part) in zip(axes[:, 0], kinds.items(), strict=True):
        rows, names = pd.factorize(part["test"])
        _shade_passing(ax, str(kind), margin)
        spread = 0.2 * np.sin(2.4 * np.arange(len(part)))
        ax.scatter(part["change"], rows + spread, 14, COLOURS["blue"], alpha=0.6, linewidths=0)
        ax.set_yticks(range(len(names)), list(names))
        ax.set_ylim(len(names) - 0.5, -0.5)
        ax.set_title(f"{str(kind).capitalize()} tests", loc="left", weight="bold")
    axes[-1, 0].set_xlabel("Change in the score")


def constant_errors(mark_lists: Mapping[str, Sequence[float]]) -> None:
    """The error of giving everybody one score, against that score, for each list of marks."""
    _, ax = plt.subplots(figsize=(WIDTH, 3))
    constants = np.linspace(0, 1, 101)
    for name, marks in mark_lists.items():
        (line,) = ax.plot(constants, ((constants[:, None] - marks) ** 2).mean(axis=1), label=name)
        best = float(np.mean(marks)), float(np.var(marks))
        ax.plot(*best, "o", color=line.get_color())
        ax.annotate(written(best[1], 3), best, (0, -15), textcoords="offset points", ha="center")
    ax.set(xlabel="The score that every answer gets", ylabel="MSE", ylim=(0, None))
    ax.legend(loc="upper center")


def situations(
    names: Sequence[str], true_in: Mapping[str, set[str]], labels: Mapping[str, Sequence[str]]
) -> None:
    """Where each sentence is true, and its two labels. The first sentence is the reference."""
    left, wide, tall, top = 2.0, 0.6, 0.36, 0.62
    ax = canvas(WIDTH + 0.4, top + tall * len(true_in) + 0.05)
    centred: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 10}
    sides = [left + wide * len(names) + offset for offset in (0.62, 1.8)]
    ax.text(left + wide * len(names) / 2, 0.15, "A museum that shuts on", weight="bold", **centred)
    for x, side, order in zip(
        sides, ("Forward", "Backward"), ("answer → ref.", "ref. → answer"), strict=True
    ):
        ax.text(x, 0.15, side, weight="bold", **centred)
        ax.text(x, 0.43, order, **centred)
    reference = next(iter(true_in.values()))
    for column, name in enumerate(names):
        x = left + wide * column
        ax.text(x + wide / 2, 0.43, name, **centred)
        for row, where in enumerate(true_in.values()):
            colour = COLOURS["green" if name in reference else "orange"]
            fill = to_rgba(colour, 0.45) if name in where else "#F4F4F4"
            ax.add_patch(Rectangle((x, top + tall * row), wide, tall, fc=fill, ec="white", lw=2))
            ax.text(x + wide / 2, top + tall * (row + 0.5), "true" * (name in where), **centred)
    ax.add_patch(Rectangle((left, top), wide * len(names), tall, fill=False, ec="black", lw=1.5))
    for row, sentence in enumerate(true_in):
        y = top + tall * (row + 0.5)
        weight = "normal" if row else "bold"
        ax.text(left - 0.08, y, sentence, weight=weight, ha="right", va="center", fontsize=10)
        for x, label in zip(sides, labels.get(sentence, ()), strict=False):
            ax.text(x, y, label, color=COLOURS[LABELS[label][0]], **centred)


def both_directions(answers: Sequence[str], forward: np.ndarray, backward: np.ndarray) -> None:
    """Each answer's three probabilities as one stacked bar, in each direction."""
    figure, axes = plt.subplots(1, 2, figsize=(WIDTH, 1.2 + 0.3 * len(answers)), sharey=True)
    sides = {"Forward": forward, "Backward": backward}
    for ax, (side, table) in zip(axes, sides.items(), strict=True):
        starts = table.cumsum(axis=1) - table
        for column, (label, (colour, _)) in enumerate(LABELS.items()):
            style: dict[str, Any] = {"color": COLOURS[colour], "label": label}
            ax.barh(answers, table[:, column], left=starts[:, column], **style)
        ax.set(title=side, xlabel="Probability", xlim=(0, 1), xticks=(0, 0.5, 1))
    axes[0].invert_yaxis()
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=3)


def scores_by_label(answers: pd.DataFrame, topics: Sequence[str], pass_mark: float) -> None:
    """`score` against `mark`, a panel for each `topic`, with a symbol for each NLI `label`."""
    figure, axes = plt.subplots(1, len(topics), figsize=(WIDTH, 3.3), sharex=True, sharey=True)
    spread = answers.assign(x=answers["mark"] + 0.17 * np.sin(2.4 * np.arange(len(answers))))
    for ax, topic in zip(axes, topics, strict=True):
        for label, (colour, marker) in LABELS.items():
            part = spread[(spread["topic"] == topic) & (spread["label"] == label)]
            style: dict[str, Any] = {"marker": marker, "alpha": 0.75, "linewidths": 0}
            ax.scatter(part["x"], part["score"], 24, COLOURS[colour], label=label, **style)
        ax.axhline(pass_mark, color="black", linestyle="--", linewidth=1)
        ax.set(title=topic, xticks=(0, 0.5, 1), xlabel="Mark")
    axes[0].set_ylabel("The baseline's score")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)


def errors_by_kind(errors: Mapping[str, pd.DataFrame]) -> None:
    """A panel for each table. Its rows are kinds of answer, and its columns count errors."""
    heights = [len(table) + 1 for table in errors.values()]
    size = (WIDTH, 1.2 + 0.25 * sum(heights))
    figure, axes = plt.subplots(len(errors), figsize=size, sharex=True, height_ratios=heights)
    for ax, (title, table) in zip(axes, errors.items(), strict=True):
        if len(table):
            table.plot.barh(
                ax=ax, width=0.8, color=[COLOURS["grey"], COLOURS["blue"]], legend=False
            )
        ax.invert_yaxis()
        ax.set_title(title, loc="left", weight="bold")
        ax.set_ylabel("")
        ax.grid(axis="y", visible=False)
    axes[-1].xaxis.set_major_locator(MaxNLocator(integer=True))
    axes[-1].set_xlabel("Number of answers")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)


def gains(panels: Mapping[str, Mapping[str, Estimate]]) -> None:
    """Paired falls in the error, in panels that share one scale."""
    heights = [len(rows) + 0.3 for rows in panels.values()]
    size = (WIDTH, 0.6 + 0.35 * len(panels) + 0.26 * sum(heights))
    _, axes = plt.subplots(len(panels), figsize=size, sharex=True, height_ratios=heights)
    for ax, (title, rows) in zip(axes, panels.items(), strict=True):
        plot_estimates(rows, ax).axvline(0, color=COLOURS["grey"], zorder=1)
        ax.set_title(title, loc="left", weight="bold")
    ends = [end for rows in panels.values() for e in rows.values() for end in (0, e.low, e.high)]
    room = max(ends) - min(ends)
    axes[-1].set_xlim(min(ends) - 0.05 * room, max(ends) + 0.18 * room)
    axes[-1].set_xlabel("Fall in MSE, with paired 95% interval")
