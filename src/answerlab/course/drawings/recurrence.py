"""The pictures of chapter 14. Words are purple, gates orange, memories green and states blue."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from answerlab.course.diagrams import Diagram
from answerlab.course.drawings.canvas import canvas
from answerlab.course.drawings.matrices import written
from answerlab.course.plots import COLOURS, plot_estimates
from answerlab.evaluation.decisions import THRESHOLDS, f1, threshold_curve
from answerlab.evaluation.intervals import Estimate

WIDTH = 6.2  # Inches: narrow enough for a phone.
WIDE, TALL = 0.42, 0.26  # One tile.


def _text(ax: Axes, x: float, y: float, text: str, **style: Any) -> None:
    ax.text(x, y, text, ha="center", va="center", fontsize=10).set(**style)


def _vector(ax: Axes, x: float, y: float, values: ArrayLike, colour: str, name: str = "") -> None:
    """A column of tiles centred on (x, y). Darker is larger."""
    numbers = np.atleast_1d(np.asarray(values, dtype=float))
    top, edge = y - TALL * len(numbers) / 2, COLOURS[colour]
    for row, value in enumerate(numbers):
        fill = to_rgba(edge, 0.06 + 0.5 * min(abs(value), 1))
        ax.add_patch(Rectangle((x - WIDE / 2, top + row * TALL), WIDE, TALL, fc=fill, ec=edge))
        _text(ax, x, top + (row + 0.53) * TALL, written(value), fontsize=9)
    _text(ax, x, top - 0.05, name, va="bottom", fontsize=9)


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": "#444444", "shrinkA": 1, "shrinkB": 1}
    ax.annotate("", end, start, arrowprops=style)


def reading(sentences: Sequence[tuple[str, ArrayLike, Sequence[float], ArrayLike]]) -> None:
    """A sum for each word. A sentence is its text, word vectors, shares kept, and states."""
    ax, x = canvas(WIDTH, 2.95), 1.2
    rows = {"share\nto keep": 0.55, "kept": 1.15, "+ word": 1.85, "= state": 2.6}
    for name, y in rows.items():
        _text(ax, 0.8, y, name, ha="right")
    for text, words, shares, states in sentences:
        old = np.zeros(2)
        columns = zip(text.split(), np.asarray(words), shares, np.asarray(states), strict=True)
        for place, (word, vector, share, state) in enumerate(columns):
            _text(ax, x, 0.17, word, weight="bold", fontsize=9.5)
            tiles: list[ArrayLike] = [share, share * old, vector, state]
            colours = "orange", "sky", "purple", "blue"
            for y, values, colour in zip(rows.values(), tiles, colours, strict=True):
                _vector(ax, x, y, values, colour)
            if place:
                _arrow(ax, (x - 0.65 + WIDE / 2, 2.5), (x - WIDE / 2, 1.25))
            old, x = state, x + 0.65
        x += 0.2


def lstm_step(old: ArrayLike, parts: Sequence[ArrayLike], new: ArrayLike, state: ArrayLike) -> None:
    """One word. `parts` are the write gate, keep gate, candidate and show gate, once squeezed."""
    write, keep, candidate, show = map(np.asarray, parts)
    ax = canvas(WIDTH, 2.5)
    lines: dict[float, list[tuple]] = {
        0.75: [(old, "green", "old\nmemory"), (keep, "orange", "keep\n$f$")],
        2.05: [(candidate, "purple", "candidate\n$g$"), (write, "orange", "write\n$i$")],
    }
    for (y, (first, gate)), name in zip(lines.items(), ("kept", "written"), strict=True):
        _vector(ax, 0.4, y, *first)
        _vector(ax, 1.15, y, *gate)
        _vector(ax, 1.9, y, np.asarray(first[0]) * gate[0], "sky", name)
        _text(ax, 0.775, y, "×", fontsize=13)
        _text(ax, 1.525, y, "=", fontsize=13)
        _arrow(ax, (2.15, y), (2.75, 1.4 + (y - 1.4) / 4))
    _text(ax, 2.4, 1.4, "+", fontsize=15)
    _vector(ax, 3.0, 1.4, new, "green", "memory\n$c$")
    _arrow(ax, (3.25, 1.4), (3.9, 1.4))
    _text(ax, 3.57, 1.25, "tanh", fontsize=9)
    _vector(ax, 4.15, 1.4, np.tanh(np.asarray(new)), "green")
    _vector(ax, 4.95, 1.4, show, "orange", "show\n$o$")
    _vector(ax, 5.75, 1.4, state, "blue", "state\n$h$")
    _text(ax, 4.55, 1.4, "×", fontsize=13)
    _text(ax, 5.35, 1.4, "=", fontsize=13)


def padded(texts: Sequence[str]) -> None:
    """A batch, with an arrow from the state at each text's last real word."""
    rows = [text.split() for text in texts]
    longest, ax = max(map(len, rows)), canvas(WIDTH, 0.95 * len(rows))
    wide = (WIDTH - 0.5) / longest
    for row, words in enumerate(rows):
        y = 0.25 + 0.95 * row
        for place in range(longest):
            edge, x = COLOURS["purple" if place < len(words) else "grey"], 0.1 + wide * place
            ax.add_patch(Rectangle((x, y - 0.15), wide, 0.3, fc=to_rgba(edge, 0.2), ec=edge))
            _text(ax, x + wide / 2, y, words[place] if place < len(words) else "pad")
        x = 0.1 + wide * (len(words) - 0.5)
        _arrow(ax, (x, y + 0.15), (x, y + 0.42))
        _text(ax, x, y + 0.52, f"states[{row}, {len(words) - 1}]", color=COLOURS["blue"])


def taxi(u: ArrayLike, v: ArrayLike) -> None:
    """The Manhattan distance between two points, and the similarity that it gives."""
    (ux, uy), (vx, vy) = np.asarray(u), np.asarray(v)
    across, up = abs(ux - vx), abs(uy - vy)
    _, (left, right) = plt.subplots(1, 2, figsize=(WIDTH, 2.8))
    left.plot([ux, vx, vx], [uy, uy, vy], linewidth=3, color=COLOURS["orange"])
    left.plot([ux, vx], [uy, vy], "o:", color=COLOURS["blue"])
    _text(left, ux - 0.03, uy, "$u$", ha="right", fontsize=12)
    _text(left, vx, vy - 0.03, "$v$", va="top", fontsize=12)
    _text(left, (ux + vx) / 2, uy + 0.02, written(across), va="bottom")
    _text(left, vx + 0.02, (uy + vy) / 2, written(up), ha="left")
    left.margins(0.35)
    left.set(aspect=1, title=f"Distance {written(across + up)}")
    left.set(xlabel="First number", ylabel="Second number")
    distances, similarity = np.linspace(0, 4), np.exp(-across - up)
    right.plot(distances, np.exp(-distances))
    right.plot(across + up, similarity, "o", color=COLOURS["orange"])
    right.set(xlabel="Distance", ylabel="Similarity", title=f"Similarity {similarity:.2f}")


def twins(texts: Sequence[str], vectors: Sequence[ArrayLike], label: int) -> None:
    """Two texts go through one table and one reader, to a similarity and its loss."""
    d, ends = Diagram(WIDTH, 3.9), []
    for x, text, name, vector in zip((1.4, 4.8), texts, "uv", vectors, strict=True):
        numbers = ", ".join(map(written, np.asarray(vector)))
        ends.append(d.box(x, 1.55, f"${name}$ = ({numbers})", "blue"))
        table, reader = d.box(x, 2.95, "word vectors", "purple"), d.box(x, 2.25, "LSTM", "green")
        d.arrows(d.box(x, 3.65, text), table, reader, ends[-1])
    d.label(3.1, 2.95, "← the same table →")
    d.label(3.1, 2.25, "← the same weights →")
    similarity = np.exp(-np.abs(np.asarray(vectors[0]) - np.asarray(vectors[1])).sum())
    compared = d.box(3.1, 0.9, f"similarity {similarity:.2f}")
    loss = f"loss ({similarity:.2f} − {label})² = {(similarity - label) ** 2:.2f}"
    for end in ends:
        d.arrows(end, compared)
    d.arrows(compared, d.box(3.1, 0.22, loss, "red"))


def thresholds(cosines: np.ndarray, labels: pd.Series, floor: float) -> None:
    """The two classes' cosines, and accuracy and F1 at each threshold."""
    _, (left, right) = plt.subplots(1, 2, figsize=(WIDTH + 0.8, 3), sharex=True)
    for label, name, colour in ((0, "different", "grey"), (1, "duplicate", "green")):
        style: dict[str, Any] = {"alpha": 0.55, "color": COLOURS[colour], "label": name}
        left.hist(cosines[labels == label], np.linspace(0, 1, 21), **style)
    curve = threshold_curve(cosines, labels)
    right.plot(THRESHOLDS, curve, label="accuracy")
    right.plot(THRESHOLDS, threshold_curve(cosines, labels, f1), "--", label="F1")
    right.axhline(floor, color=COLOURS["grey"], linestyle=":", label="majority's accuracy")
    right.plot(THRESHOLDS[curve.argmax()], curve.max(), "o", color=COLOURS["blue"])
    left.set(xlabel="TF-IDF cosine", ylabel="Dev pairs")
    left.margins(y=0.25)
    right.set(xlabel="Threshold")
    left.legend(ncols=2, loc="upper center", columnspacing=1, handlelength=1)
    right.legend(loc="lower left")


def learning_curves(points: Mapping[str, Sequence[dict]], epochs: float, baseline: float) -> None:
    """For each network, its accuracy on training pairs and on dev as training goes on."""
    size = (WIDTH + 0.8, 3)
    figure, axes = plt.subplots(1, len(points), figsize=size, sharey=True, squeeze=False)
    for ax, (name, rows) in zip(axes[0], points.items(), strict=True):
        table = pd.DataFrame(rows)
        epoch = epochs * table["step"] / table["step"].max()
        ax.plot(epoch, table["train"], "--", label="train")
        ax.plot(epoch, table["dev"], marker=".", label="dev")
        ax.axhline(baseline, color=COLOURS["grey"], linestyle=":", label="TF-IDF on dev")
        ax.set(title=name, xlabel="Epoch")
    axes[0, 0].set_ylabel("Accuracy")
    figure.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=3)


def by_length(lengths: np.ndarray, accuracies: pd.DataFrame) -> None:
    """How long the questions are, and each method's accuracy in each band of length."""
    _, (left, right) = plt.subplots(1, 2, figsize=(WIDTH + 0.8, 3))
    left.hist(lengths.ravel().clip(max=60), np.arange(62) - 0.5, linewidth=0)
    left.set(xlabel="Words (60 or more together)", ylabel="Test questions")
    accuracies.plot(ax=right, style=["o-", "s--", "^:"])
    right.set(xlabel="Words in the longer question", ylabel="Test accuracy")


def changes(effects: Mapping[str, Estimate]) -> None:
    """Paired differences in accuracy. The first, in grey, is the one that changes only luck."""
    ax = plot_estimates(effects, colours=[COLOURS["grey"]] + len(effects) * [COLOURS["blue"]])
    ax.axvline(0, color=COLOURS["grey"], zorder=1)
    ax.set_xlabel("Change in test accuracy, with 95% interval")
