"""Agreement, review and fairness. People are green, the scorer blue, and an error red."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm
from numpy.typing import ArrayLike

from answerlab.course.diagrams import Diagram
from answerlab.course.drawings.matrices import Squares, written
from answerlab.course.plots import COLOURS, plot_estimates
from answerlab.evaluation.intervals import Estimate

PEOPLE, SCORER, ERROR, GREY = (COLOURS[c] for c in ("green", "blue", "red", "grey"))
RULES = {"Naive": COLOURS["orange"], "Conformal": COLOURS["purple"]}
GROUPS = (COLOURS["purple"], COLOURS["orange"])
GRADES = ("0", "1", "2")
Panels = Mapping[str, Mapping[str, Estimate]]


def grade_tables(tables: Mapping[str, np.ndarray], roles: Sequence[str]) -> Squares:
    """Tables side by side, with the teacher's grade down and the marker's across."""
    canvas = Squares()
    canvas.text(0.9, 3.3, "Teacher's\ngrade", size=10)
    for place, ((title, table), role) in enumerate(zip(tables.items(), roles, strict=True)):
        canvas.matrix(2.2 + 4 * place, 1.8, table, role, title, rows=GRADES, columns=GRADES)
    return canvas


def _colour(name: str) -> str:
    if name.startswith("Scorer"):
        return SCORER
    return PEOPLE if name.startswith("Grader") else GREY


def panels(estimates: Panels, label: str, zero: bool = False) -> None:
    """A panel of estimates for each data set, on one scale. Differences want a line at `zero`."""
    rows = [len(own) for own in estimates.values()]
    size = (6.4, 0.5 + 0.4 * len(rows) + 0.27 * sum(rows))
    _, axes = plt.subplots(len(rows), figsize=size, height_ratios=rows)
    for ax, (title, own) in zip(axes, estimates.items(), strict=True):
        plot_estimates(own, ax, [_colour(name) for name in own], digits=2).set_title(title)
        if zero:
            ax.axvline(0, color="black", linewidth=1, zorder=1.8)
    limits = [ax.get_xlim() for ax in axes]
    plt.setp(axes, xlim=(np.min(limits) - 0.02, np.max(limits)))
    axes[-1].set_xlabel(label)


def verdicts(toy: pd.DataFrame, threshold: float) -> None:
    """Each question's verdicts by their confidence, and those that the teacher reviews."""
    _, ax = plt.subplots(figsize=(6.4, 2.7))
    ax.axvspan(0.5, threshold, color=PEOPLE, alpha=0.15, linewidth=0)
    row, questions = pd.factorize(toy["question"])
    for is_error, style, colour, name in (
        (False, "o", SCORER, "Right"),
        (True, "X", ERROR, "Wrong"),
    ):
        own = toy["is_error"] == is_error
        label = f"{name} verdict"
        ax.plot(toy["confidence"][own], row[own], style, color=colour, markersize=9, label=label)
    ax.text((0.5 + threshold) / 2, -0.8, "Reviewed", ha="center", va="center")
    ax.text((1 + threshold) / 2, -0.8, "Sent out unseen", ha="center", va="center")
    ax.set_yticks(range(len(questions)), list(questions))
    ax.set(xlim=(0.5, 1), ylim=(len(questions) - 0.5, -1.3), xlabel="Confidence", ylabel="Question")
    ax.grid(axis="x", visible=False)
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def _target(ax: Axes, alpha: float) -> None:
    ax.axhline(alpha, color="black", linestyle=":", label=f"The promise, α = {alpha:g}")


def two_rules(losses: pd.DataFrame, alpha: float, chosen: Mapping[str, float]) -> None:
    """The mean loss without and with a worst question, and where each first keeps the promise."""
    _, ax = plt.subplots(figsize=(6.4, 3.1))
    curves = losses.mean(), (losses.sum() + 1) / (len(losses) + 1)
    labels = "Naive: the mean of A to D", "Conformal: with a fifth loss of 1"
    for (rule, colour), curve, label in zip(RULES.items(), curves, labels, strict=True):
        ax.plot(curve.index, curve, "o-", color=colour, label=label)
        ax.plot(chosen[rule], curve[chosen[rule]], "o", color=colour, markersize=15, mfc="none")
    _target(ax, alpha)
    ax.set(xlabel="Threshold", ylabel="Mean loss", ylim=(-0.03, 0.68))
    ax.legend(loc="upper right", frameon=True, edgecolor="white", framealpha=1)


def review_curve(
    reviewed: pd.Series, loss: pd.Series, alpha: float, chosen: Mapping[str, float]
) -> None:
    """The loss against the share reviewed, as the threshold rises."""
    _, ax = plt.subplots(figsize=(6.4, 3.3))
    ax.plot(reviewed, loss, color=SCORER, label="Least sure first")
    ax.plot([0, 1], [loss.iloc[0], 0], "--", color=GREY, label="In random order")
    _target(ax, alpha)
    for name, threshold in chosen.items():
        label = f"{name} threshold, {threshold:g}"
        ax.plot(reviewed[threshold], loss[threshold], "o", color=RULES.get(name, "k"), label=label)
    ax.set(xlabel="Share of a question's answers that is reviewed", ylabel="Mean loss")
    ax.legend(loc="upper right", frameon=True, edgecolor="white", framealpha=1)


def trials(runs: pd.DataFrame, alpha: float) -> None:
    """For each number of calibration questions, the loss on the others in every split."""
    sizes = runs.groupby("Questions")
    grid = plt.subplots(len(sizes), figsize=(6.4, 4.4), sharex=True, squeeze=False)[1]
    bins = np.linspace(0, max(runs["Loss"].max(), 2 * alpha), 25).tolist()
    for ax, (size, own) in zip(grid[:, 0], sizes, strict=True):
        for rule, colour in RULES.items():
            losses = own.loc[own["Rule"] == rule, "Loss"]
            ax.hist(losses, bins, histtype="step", color=colour, linewidth=2, label=rule)
            above = ax.get_xaxis_transform()
            ax.plot(losses.mean(), 0.93, "v", color=colour, markersize=8, transform=above)
        ax.set_ylim(0, 1.25 * ax.get_ylim()[1])
        ax.axvline(alpha, color="black", linestyle=":", label="The promise")
        ax.set(title=f"Calibrated on {size} questions", ylabel="Splits")
    grid[0, 0].legend(loc="upper right")
    grid[-1, 0].set_xlabel("Mean loss on the other questions")


def changes(settings: Panels, label: str) -> None:
    """The same changes in each setting, side by side. Controls are grey."""
    _, axes = plt.subplots(1, len(settings), figsize=(7, 4.6), sharey=True)
    for ax, (title, own) in zip(axes, settings.items(), strict=True):
        colours = [GREY if "control" in name else SCORER for name in own]
        plot_estimates(own, ax, colours, digits=2).set(title=title, xlabel=label)
    plt.setp(axes, xlim=(-0.03, max(0.1, *(ax.get_xlim()[1] for ax in axes))))


def word_odds(odds: ArrayLike, answers: Sequence[str]) -> None:
    """Each word of each answer above its log-odds: blue below zero, and red above."""
    _, ax = plt.subplots(figsize=(6.4, 0.62 * len(answers)))
    odds = np.asarray(odds)
    shades = LinearSegmentedColormap.from_list("odds", [COLOURS["sky"], "white", ERROR])
    ax.pcolormesh(odds, cmap=shades, norm=TwoSlopeNorm(0, -12, 6), edgecolor="white", linewidth=3)
    for (row, column), value in np.ndenumerate(odds):
        word = answers[row].rstrip(".").split()[column]
        ax.text(column + 0.5, row + 0.5, f"{word}\n{written(value, 0)}", ha="center", va="center")
    ax.invert_yaxis()
    ax.axis("off")


def name_lessons() -> Diagram:
    """What the frozen copy and the network read in each kind of lesson."""
    canvas = Diagram(6.4, 3.3)
    canvas.label(1.25, 3.1, "The frozen copy reads $x'$", bold=True)
    canvas.label(5.15, 3.1, "The network reads $x$", bold=True)
    lessons = {
        "Any name is like a familiar one": ("my friend Emily took", "my friend me·iling took"),
        "A misspelling is still one": ("took the bus to scool",) * 2,
        "Nothing else changes": ("took the bus to school",) * 2,
    }
    for row, (lesson, (model, task)) in enumerate(lessons.items()):
        y = 2.25 - 0.95 * row
        canvas.label(3.2, y + 0.37, lesson)
        gap = canvas.box(3.2, y, "gap", "grey" if model == task else "orange")
        canvas.arrows(canvas.box(1.25, y, model, "grey"), gap)
        canvas.arrows(canvas.box(5.15, y, task, "blue"), gap)
    return canvas


def two_classes(classes: Mapping[str, Sequence[tuple[int, int]]]) -> None:
    """For each class, its right and its bad answers: how many there are, and how many misjudged."""
    _, axes = plt.subplots(len(classes), figsize=(6.4, 2.6), sharex=True)
    for ax, (name, kinds) in zip(axes, classes.items(), strict=True):
        for row, ((count, errors), fate) in enumerate(
            zip(kinds, ("failed", "passed"), strict=True)
        ):
            ax.plot(range(errors), [row] * errors, "X", color=ERROR, markersize=9)
            ax.plot(range(errors, count), [row] * (count - errors), "o", color=SCORER, markersize=9)
            ax.text(count, row, f"{errors} of {count} {fate}", va="center")
        ax.set_yticks([0, 1], ["Right answers", "Bad answers"])
        ax.set(xlim=(-1, 21), ylim=(1.6, -0.6), xticks=[])
        ax.set_title(name, loc="left", weight="bold")
        ax.grid(visible=False)
        ax.spines[:].set_visible(False)


def by_length(rates: Mapping[str, Panels]) -> None:
    """A panel for each kind of error, with a line for each group over the bands of length."""
    _, axes = plt.subplots(1, len(rates), figsize=(6.8, 3.2), sharey=True)
    for ax, (title, groups) in zip(axes, rates.items(), strict=True):
        for (group, own), colour, shift in zip(groups.items(), GROUPS, (-0.06, 0.06), strict=True):
            x = np.arange(len(own)) + shift
            ax.plot(x, [each.value for each in own.values()], "o-", color=colour, label=group)
            ax.vlines(x, [e.low for e in own.values()], [e.high for e in own.values()], colour)
            ax.set_xticks(range(len(own)), list(own))
        ax.set(title=title, xlabel="Words in the answer", ylim=(-0.03, 0.9))
    axes[0].set_ylabel("Share, with 95% interval")
    axes[0].legend(loc="upper right")


def shift(losses: Mapping[str, pd.Series], alpha: float, threshold: float) -> None:
    """Each corpus's mean loss as the threshold rises, and its loss at the one that was chosen."""
    _, ax = plt.subplots(figsize=(6.4, 3.4))
    for (name, loss), colour in zip(losses.items(), (SCORER, *GROUPS), strict=True):
        ax.plot(loss.index, loss, color=colour, label=name)
        ax.plot(threshold, loss[threshold], "o", color=colour)
    ax.axvline(threshold, color=GREY, linewidth=1)
    _target(ax, alpha)
    ax.set(xlim=(0.4, 1.01), xlabel="Threshold", ylabel="Mean loss")
    ax.figure.legend(loc="outside lower center", ncols=2)
