"""The pictures of chapter 12. Values are blue, gradients orange, and an optimiser's work green."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from answerlab.course.diagrams import Diagram
from answerlab.course.drawings.canvas import canvas
from answerlab.course.plots import COLOURS

WIDTH = 6.0  # Inches: narrow enough for a phone.
TALL = 0.3  # One tile.


def _number(value: float, spec: str = ".3g") -> str:
    return format(value, spec).replace("-", "−")


def _tile(ax: Axes, x: float, y: float, wide: float, text: str, colour: str, **style: Any) -> None:
    edge = COLOURS[colour]
    ax.add_patch(Rectangle((x, y - TALL / 2), wide, TALL, fc=to_rgba(edge, 0.2), ec=edge))
    ax.text(x + wide / 2, y, text, ha="center", va="center", fontsize=10).set(**style)


def _arrow(ax: Axes, start: Any, end: Any, colour: str = "#444444") -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": colour, "lw": 1.5})


def _guessing(ax: Axes) -> None:
    ax.axhline(np.log(3), color=COLOURS["grey"], linestyle="--", linewidth=1)


def backward_pass(weights: Sequence[float], inputs: Sequence[float], truth: float) -> None:
    """A marker with two weights: its values on the way down, and its slopes on the way up."""
    mark = float(np.dot(weights, inputs))
    error, n = mark - truth, _number
    d = Diagram(WIDTH, 3.9)
    d.label(1.45, 3.72, "Forward: values", bold=True)
    d.label(4.5, 3.72, "Backward: slopes of the loss", bold=True)
    values = [
        d.box(1.45, 2.1, f"mark = {n(inputs[0])} $w_1$ + {n(inputs[1])} $w_2$\n{n(mark)}", "blue"),
        d.box(1.45, 1.2, f"error = mark − {n(truth)}\n{n(error)}", "blue"),
        d.box(1.45, 0.3, f"loss = error²\n{n(error**2)}", "blue"),
    ]
    slopes = [
        d.box(4.5, 0.3, "for the loss itself\n1", "orange"),
        d.box(4.5, 1.2, f"for the error\n1 × 2 × {n(error)} = {n(2 * error)}", "orange"),
        d.box(4.5, 2.1, f"for the mark\n{n(2 * error)} × 1 = {n(2 * error)}", "orange"),
    ]
    for k, (weight, x) in enumerate(zip(weights, inputs, strict=True)):
        name, slope = f"$w_{k + 1}$", f"{n(2 * error)} × {n(x)} = {n(2 * error * x)}"
        d.arrows(d.box(0.8 + 1.3 * k, 3.15, f"{name}\n{n(weight)}", "blue"), values[0])
        d.arrows(slopes[-1], d.box(3.75 + 1.5 * k, 3.15, f"for {name}\n{slope}", "orange"))
    d.arrows(*values, *slopes)


def gradient_steps(loss: Callable, start: float, slope: float, rates: Sequence[float]) -> None:
    """The loss along one weight, with its tangent and a step at each rate."""
    _, axes = plt.subplots(1, len(rates), figsize=(WIDTH, 2.8), sharey=True)
    grid, near = np.linspace(-0.105, 0.085, 80), start + np.array([-0.025, 0.025])
    for ax, rate in zip(axes, rates, strict=True):
        end = start - rate * slope
        ax.plot(grid, loss(grid))
        ax.plot(near, loss(start) + slope * (near - start), color=COLOURS["orange"], lw=2.5)
        ax.plot([start, end], [loss(start), loss(end)], "ko", markersize=5)
        _arrow(ax, (start, loss(start)), (end, loss(end)), COLOURS["green"])
        ax.annotate(f"slope {slope:g}", (start, loss(start)), (4, -14), textcoords="offset points")
        title = f"Rate {rate:g}: loss {loss(start):.2f} → {loss(end):.2f}"
        ax.set(title=title, xlabel="$w_2$", xlim=(-0.11, 0.11))
    axes[0].set_ylabel("Loss")


def two_losses() -> None:
    """The cost of a miss in a number, and of a doubt about a label."""
    _, (left, right) = plt.subplots(1, 2, figsize=(WIDTH, 2.6))
    miss, p = np.linspace(-2.5, 2.5, 101), np.linspace(0.01, 1, 100)
    left.plot(miss, miss**2, "-o", markevery=[70, 90])
    left.set(title="Squared error", xlabel="Prediction minus truth", ylabel="Loss")
    right.plot(p, -np.log(p), "-o", markevery=[29])
    right.set(title="Cross-entropy", xlabel="Probability of the true label")


def valley(loss: Callable, paths: Mapping[str, np.ndarray], best: Sequence[float]) -> None:
    """Each optimiser's path on a contour map of `loss(w1, w2)`."""
    _, axes = plt.subplots(len(paths), figsize=(WIDTH, 1.55 * len(paths)), sharex=True)
    x, y = np.meshgrid(np.linspace(0.1, 1.3, 90), np.linspace(-0.13, 0.08, 90))
    for ax, (name, path) in zip(axes, paths.items(), strict=True):
        ax.contour(x, y, np.sqrt(loss(x, y)), 12, colors="#CCCCCC", linewidths=0.7)
        ax.plot(*path.T, ".-", color=COLOURS["green"], linewidth=1, markersize=4)
        ax.plot(*path[-1], "o", color=COLOURS["red"])
        ax.plot(*best, "k*", markersize=10)
        ax.set(title=name, ylabel="$w_2$")
        ax.grid(False)
    axes[-1].set_xlabel("$w_1$")


def adam_state(steps: Sequence[Mapping[str, Any]]) -> None:
    """Two weights through a few steps. A step has "gradient", "move" and Adam's memory."""
    ax = canvas(WIDTH, 2.75)
    names = ["gradient $g$", r"its mean, $\hat m$", r"its size, $\sqrt{\hat v}$", "the move"]
    heights, colours = (0.8, 1.45, 1.75, 2.45), ("orange", "green", "green", "blue")
    for y, name in zip(heights, names, strict=True):
        ax.text(1.1, y, name, ha="right", va="center", fontsize=10)
    for k, step in enumerate(steps):
        x, wide, t = 1.2 + 1.65 * k, 0.68, step["t"]
        mean, size = step["m"] / (1 - 0.9**t), (step["v"] / (1 - 0.999**t)) ** 0.5
        rows = step["gradient"], mean, size, step["move"]
        ax.text(x + wide, 0.2, f"Step {t}", ha="center", fontweight="bold", fontsize=10)
        for j in range(2):
            ax.text(x + (j + 0.5) * wide, 0.52, f"$w_{j + 1}$", ha="center", fontsize=10)
            for y, colour, row in zip(heights, colours, rows, strict=True):
                _tile(ax, x + j * wide, y, wide, _number(float(row[j]), ".3f"), colour)
        _arrow(ax, (x + wide, 0.95), (x + wide, 1.3))
        _arrow(ax, (x + wide, 1.9), (x + wide, 2.3))
        if k:
            _arrow(ax, (x - 0.3, 1.6), (x, 1.6), COLOURS["green"])


def collating(tokens: Sequence[Sequence[str]], batch: Mapping[str, Any]) -> None:
    """Examples of unequal length, and the tensors that a collator makes of them."""
    count, longest = batch["input_ids"].shape
    block, wide = count * TALL + 0.45, 5.2 / longest
    ax = canvas(WIDTH, 3 * block + 0.55)
    tables = {
        "From the data set: lists of unequal length (ids shown as tokens)": (0.2, tokens),
        "input_ids": (block + 0.7, batch["input_ids"].tolist()),
        "attention_mask": (2 * block + 0.7, batch["attention_mask"].tolist()),
    }
    for title, (top, rows) in tables.items():
        ax.text(0.05, top, title, fontweight="bold", fontsize=10)
        for i, row in enumerate(rows):
            for j, entry in enumerate(row):
                colour = "blue" if batch["attention_mask"][i, j] else "red"
                _tile(ax, 0.05 + j * wide, top + 0.25 + i * TALL, wide, str(entry), colour, size=9)
    for i, label in enumerate(batch["labels"].tolist()):
        for top in (0.2, block + 0.7):
            _tile(ax, 5.45, top + 0.25 + i * TALL, 0.45, str(label), "purple")
    ax.text(5.67, block + 0.7, "labels", ha="center", fontweight="bold", fontsize=10)
    _arrow(ax, (2.65, block - 0.08), (2.65, block + 0.65))
    ax.text(2.75, block + 0.3, "the collator pads and stacks", fontsize=10)


def cycle() -> None:
    """One step of the loop, from the data set round to the schedule."""
    d = Diagram(WIDTH, 3.1)
    step = [
        d.box(1, 1.6, "DataLoader:\nthe next batch"),
        d.box(3, 1.6, "forward:\nthe loss", "blue"),
        d.box(5, 1.6, "clear, then backward:\nthe gradient", "orange"),
        d.box(5, 0.4, "clip the gradient,\nif it is long", "orange"),
        d.box(3, 0.4, "optimiser:\nmove the weights", "green"),
        d.box(1, 0.4, "schedule:\nthe next rate", "green"),
    ]
    source = d.box(3, 2.7, "Dataset:\nsingle examples"), d.box(1, 2.7, "collator:\npad and stack")
    d.arrows(*source, *step, step[0])


def schedule(shares: Sequence[float]) -> None:
    """The share of the full learning rate at each step."""
    _, ax = plt.subplots(figsize=(WIDTH, 2.3))
    peak = int(np.argmax(shares))
    ax.plot(shares, color=COLOURS["green"], linewidth=2)
    ax.axvspan(0, peak, color=COLOURS["orange"], alpha=0.15, linewidth=0)
    ax.text(peak / 2, 1.08, "warm-up", ha="center")
    ax.text(len(shares) * 0.55, 0.62, "decay")
    ax.set(xlabel="Step", ylabel="Share of the full rate", ylim=(0, 1.22))


def sweep(losses: pd.DataFrame, ceiling: float = 1.3) -> None:
    """Dev loss against the learning rate, with a column for each batch size."""
    _, ax = plt.subplots(figsize=(WIDTH, 3.2))
    capped = losses.fillna(ceiling).clip(upper=ceiling)
    capped.plot(ax=ax, logx=True, style=["o-", "s-", "^-", "d-"][: losses.shape[1]])
    _guessing(ax)
    ax.set(xlabel="Learning rate", ylabel=f"Dev loss, cut off at {ceiling}")
    ax.legend(title="Batch size", loc="lower left")


def overfitting(curves: Mapping[str, pd.DataFrame], weights: Mapping[str, np.ndarray]) -> None:
    """Each run's "train" and "dev" losses by epoch, above the sizes of its weights."""
    _, axes = plt.subplots(2, len(curves), figsize=(WIDTH + 0.6, 4.4), sharey="row")
    for (top, bottom), (name, curve) in zip(axes.T, curves.items(), strict=True):
        top.plot(curve["train"], ":", label="train", linewidth=2)
        top.plot(curve["dev"], label="dev", color=COLOURS["red"])
        top.plot(curve["dev"].idxmin(), curve["dev"].min(), "ko", markersize=4)
        _guessing(top)
        top.set(title=name, xlabel="Epoch")
        bottom.hist(abs(weights[name]).clip(1e-6, 1).ravel(), np.logspace(-6, 0, 30), lw=0)
        bottom.set(xscale="log", xlabel="Size of a weight", xticks=[1e-6, 1e-3, 1])
    axes[0, 0].set_ylabel("Cross-entropy")
    axes[1, 0].set_ylabel("First-layer weights")
    axes[0, -1].legend(loc="lower right")


def loss_by_step(losses: Sequence[float]) -> None:
    """Every batch's loss, and their running mean."""
    _, ax = plt.subplots(figsize=(WIDTH, 2.8))
    ax.plot(losses, alpha=0.3, linewidth=1)
    smooth = pd.Series(losses).rolling(21, min_periods=1, center=True).mean()
    ax.plot(smooth, color=COLOURS["blue"], linewidth=2.5)
    _guessing(ax)
    ax.set(xlabel="Step", ylabel="Loss of the batch")
