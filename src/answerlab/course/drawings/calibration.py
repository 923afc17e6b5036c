"""Curves from similarity to mark. People's marks are green, a line blue, and a staircase purple."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from answerlab.course.diagrams import Diagram
from answerlab.course.drawings.matrices import Squares, written
from answerlab.course.plots import COLOURS, plot_estimates
from answerlab.evaluation.calibration import Curve
from answerlab.evaluation.intervals import Estimate

MARK, LINE, STAIRS, ERROR, GREY = (COLOURS[c] for c in ("green", "blue", "purple", "red", "grey"))
GRID = np.linspace(0, 1, 1001)
Blocks = list[list[float]]


def _colour(name: str) -> str:
    return STAIRS if name == "Staircase" else LINE


def marking() -> Diagram:
    """An answer's way to its score."""
    d = Diagram(6.6, 2.1)
    answer, best = d.box(0.5, 1.05, "answer"), d.box(3.65, 1.05, "keep the\nbest, $s$")
    for number, y in enumerate((1.6, 0.5), start=1):
        d.arrows(answer, d.box(2.05, y, f"similarity to\nreference {number}"), best)
    d.arrows(best, d.box(4.9, 1.05, "curve", "blue"), d.box(6.05, 1.05, r"score, $\hat y$"))
    return d


def _answers(ax: Axes, toy: pd.DataFrame) -> None:
    ax.plot(toy["similarity"], toy["mark"], "o", color=MARK, zorder=3)
    for name, s, y in zip(toy.index, toy["similarity"], toy["mark"], strict=True):
        offset = (0, 6 if y == 1 else -14)
        ax.annotate(name, (s, y), offset, textcoords="offset points", ha="center")
    ax.set(xlim=(0.4, 1.02), ylim=(-0.18, 1.18), yticks=(0, 0.5, 1), xlabel="Similarity")
    ax.grid(visible=False)


def errors(toy: pd.DataFrame, curves: Mapping[str, Curve]) -> None:
    """A panel for each curve, with each answer's distance from it."""
    _, axes = plt.subplots(1, len(curves), figsize=(6.4, 3), sharey=True)
    for ax, (name, curve) in zip(axes, curves.items(), strict=True):
        s, y = toy["similarity"].to_numpy(), toy["mark"].to_numpy()
        _answers(ax, toy)
        ax.plot(GRID, curve(GRID), color=_colour(name))
        ax.vlines(s, y, curve(s), color=ERROR)
        for x, mark, score in zip(s, y, curve(s), strict=True):
            if abs(score - mark) > 0.005:
                height = mark + np.clip((score - mark) / 2, -0.08, 0.08)
                shift, side = (-0.01, "right") if x == s[y == y.max()].min() else (0.01, "left")
                label = written(score - mark)
                ax.text(x + shift, height, label, color=ERROR, ha=side, va="center", size=9)
        ax.set_title(f"{name}: MSE {written(np.mean((curve(s) - y) ** 2), 3)}")
    axes[0].set_ylabel("Mark (dots) and score (curve)")


def turning(toy: pd.DataFrame, slopes: Sequence[float]) -> None:
    """Lines through the mean answer, and their error before clipping."""
    _, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3))
    s, y = toy["similarity"].to_numpy(), toy["mark"].to_numpy()

    def error(slope: float) -> float:
        return float(np.mean((y.mean() + slope * (s - s.mean()) - y) ** 2))

    _answers(left, toy)
    tried = np.linspace(min(slopes) - 0.5, max(slopes) + 0.5, 100)
    right.plot(tried, [error(slope) for slope in tried], color=GREY)
    for slope, colour, style in zip(slopes, ("C1", LINE, ERROR), (":", "-", "--"), strict=True):
        left.axline((s.mean(), y.mean()), slope=slope, color=colour, linestyle=style)
        right.plot(slope, error(slope), "o", color=colour)
        place, inwards = (slope, error(slope)), (10 * np.sign(np.mean(slopes) - slope), 8)
        right.annotate(written(place[1]), place, inwards, textcoords="offset points", ha="center")
    left.plot(s.mean(), y.mean(), "X", color="black", markersize=9)
    left.set(ylabel="Mark", title="Three slopes")
    right.set(xlabel="Slope", ylabel="MSE, before clipping", title="The error of every slope")


def slope_sums(toy: pd.DataFrame) -> Squares:
    """The two sums whose ratio is the slope."""
    s, y, picture = toy["similarity"], toy["mark"], Squares()
    across, up = s - s.mean(), y - y.mean()
    names = [f"across = similarity − {written(s.mean())}", f"up = mark − {written(y.mean())}"]
    picture.matrix(4.2, 1, across, "key", rows=names[:1], columns=list(toy.index))
    picture.matrix(4.2, 2, up, "value", rows=names[1:])
    for row, name, terms in ((3.5, "up", across * up), (4.5, "across", across**2)):
        picture.matrix(4.2, row, terms, "plain", rows=[f"across × {name}"])
        picture.text(4.4 + len(toy), row + 0.5, f"sum: {written(terms.sum())}", "left")
    return picture


def pooling_steps(marks: Sequence[float]) -> list[Blocks]:
    """The blocks at the start, and after each pooling of the first two that fall."""
    steps = [[[mark] for mark in marks]]
    while (fall := _first_fall(blocks := steps[-1])) is not None:
        steps.append([*blocks[:fall], blocks[fall] + blocks[fall + 1], *blocks[fall + 2 :]])
    return steps


def _first_fall(blocks: Blocks) -> int | None:
    falls = np.flatnonzero(np.diff([np.mean(block) for block in blocks]) < 0)
    return int(falls[0]) if len(falls) else None


def pooling(toy: pd.DataFrame) -> None:
    """A panel for each step of pooling adjacent violators."""
    toy = toy.sort_values(["similarity", "mark"], ascending=[True, False])
    steps = pooling_steps(toy["mark"].tolist())
    _, axes = plt.subplots(1, len(steps), figsize=(6.4, 2.6), sharey=True, squeeze=False)
    for number, (ax, blocks) in enumerate(zip(axes[0], steps, strict=True), start=1):
        fall, edges = _first_fall(blocks), np.cumsum([0, *map(len, blocks)])
        names = ["".join(toy.index[a:b]) for a, b in zip(edges, edges[1:], strict=False)]
        for place, block in enumerate(blocks):
            colour = STAIRS if fall is None else ERROR if place - fall in (0, 1) else "#BBBBBB"
            start, end, mean = edges[place] - 0.4, edges[place + 1] - 0.6, float(np.mean(block))
            ax.hlines(mean, start, end, color=colour, linewidth=4)
            if len(block) > 1:
                ax.text((start + end) / 2, mean - 0.06, written(mean), ha="center", va="top")
        ax.plot(range(len(toy)), toy["mark"], "o", color=MARK, markeredgecolor="white")
        title = "Nothing falls" if fall is None else f"{names[fall + 1]} is below {names[fall]}"
        ax.set(title=f"{number}. {title}", ylim=(-0.1, 1.1), yticks=(0, 0.5, 1))
        ax.set_xticks(range(len(toy)), toy.index)
        ax.grid(visible=False)
    axes[0, 0].set_ylabel("Mark")


def _cloud(ax: Axes, table: pd.DataFrame, seed: int) -> None:
    spread = np.random.default_rng(seed).uniform(-0.05, 0.05, len(table))
    ax.scatter(table["similarity"], table["mark"] + spread, s=6, color=MARK, alpha=0.3, lw=0)
    ax.set(xlabel="Best similarity", xlim=(0, 1.02), yticks=(0, 0.5, 1))


def over_answers(table: pd.DataFrame, curves: Mapping[str, Curve], seed: int) -> None:
    """Four curves over a dot for each answer."""
    _, ax = plt.subplots(figsize=(6.4, 3.9))
    _cloud(ax, table, seed)
    styles = zip(("#222222", LINE, "C1", STAIRS), (":", "-", "--", "-"), strict=True)
    for (name, curve), (colour, style) in zip(curves.items(), styles, strict=False):
        ax.plot(GRID, curve(GRID), style, color=colour, label=name, linewidth=2)
    ax.set_ylabel("Mark (dots) and score (curves)")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, columnspacing=1.2)


def reliability(bands: Mapping[str, pd.DataFrame]) -> None:
    """A reliability diagram for each table of band means."""
    _, axes = plt.subplots(1, len(bands), figsize=(6.4, 2.6), sharey=True)
    for ax, (name, table) in zip(axes, bands.items(), strict=True):
        ax.axline((0, 0), slope=1, linestyle="--", color=GREY, linewidth=1)
        ax.plot(table["score"], table["mark"], color=_colour(name), linewidth=1)
        sizes = 300 * table["answers"] / table["answers"].sum()
        ax.scatter(table["score"], table["mark"], sizes, _colour(name), zorder=3)
        ax.set(title=name, xlabel="Mean score", xlim=(-0.05, 1.05), ylim=(-0.05, 1.05))
    axes[0].set_ylabel("Mean mark")


def learning_curves(runs: Mapping[str, pd.DataFrame]) -> None:
    """Each family's error against the number of marks, from the tables of `learning_curve`."""
    _, axes = plt.subplots(1, len(runs), figsize=(6.4, 3.1), sharey=True)
    for ax, (name, run) in zip(axes, runs.items(), strict=True):
        by_size, colour = run.groupby("marks"), _colour(name)
        on_new, sizes = by_size["new questions"], np.unique(run["marks"])
        ax.fill_between(sizes, on_new.quantile(0.1), on_new.quantile(0.9), color=colour, alpha=0.15)
        ax.plot(on_new.mean(), "o-", color=colour, label="on new questions")
        ax.plot(by_size["same rows"].mean(), "s--", color=GREY, label="on its own rows")
        ax.set(title=name, xscale="log", xlabel="Marks used for fitting")
        ax.set_xticks(sizes, map(str, sizes))
        ax.minorticks_off()
        ax.legend(loc="lower right")
    axes[0].set_ylabel("MSE")


def by_mark(scores: Mapping[str, np.ndarray], marks: pd.Series, seed: int) -> None:
    """Each model's scores, in a column for each of people's marks."""
    rows = -(-len(scores) // 3)
    figure = plt.figure(figsize=(6.4, 2.7 * rows))
    spread = marks + np.random.default_rng(seed).uniform(-0.12, 0.12, len(marks))
    for place, (name, values) in enumerate(scores.items()):
        ax = figure.add_subplot(rows, min(len(scores), 3), place + 1)
        ax.scatter(spread, values, s=5, alpha=0.35, linewidths=0)
        for mark in (0, 0.5, 1):
            if (marks == mark).any():
                ax.hlines(np.median(values[marks == mark]), mark - 0.17, mark + 0.17, "#222222")
        ax.set(xlabel="People's mark", xticks=(0, 0.5, 1), ylim=(-0.05, 1.05))
        ax.set_ylabel("" if place % 3 else "Score")
        ax.set_title(name, fontsize=9)


def folds(count: int) -> Diagram:
    """The rounds of cross-validation."""
    d = Diagram(1.3 + 1.05 * count, 0.5 + 0.45 * count)
    for turn in range(count):
        d.label(1.6 + 1.05 * turn, 0.3 + 0.45 * count, f"Fold {turn + 1}", bold=True)
        d.label(0.5, y := 0.45 * (count - turn) - 0.1, f"Round {turn + 1}")
        for fold in range(count):
            d.box(
                1.6 + 1.05 * fold,
                y,
                *(("score", "orange") if fold == turn else ("  fit  ", "blue")),
            )
    return d


def gaps(panels: Mapping[str, Mapping[str, Estimate]], label: str) -> None:
    """A panel of paired differences for each data set, with a line at no difference."""
    _, axes = plt.subplots(len(panels), figsize=(6.4, 1.7 * len(panels)))
    for ax, (name, estimates) in zip(axes, panels.items(), strict=True):
        ax.axvline(0, color=GREY, linestyle="--", linewidth=1)
        plot_estimates(estimates, ax).set_title(name)
    axes[-1].set_xlabel(label)
