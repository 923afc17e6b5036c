"""Natural language inference. A premise is blue and a hypothesis orange."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.colors import to_rgba
from matplotlib.patches import Circle, Rectangle
from scipy.special import softmax

from answerlab.course.diagrams import Diagram
from answerlab.course.drawings.canvas import canvas
from answerlab.course.drawings.matrices import Squares, written
from answerlab.course.plots import COLOURS, plot_estimates
from answerlab.evaluation.intervals import Estimate
from answerlab.sentences.nli import LABELS

LABEL_COLOURS = dict(zip(LABELS, ("green", "grey", "red"), strict=True))
SHORT_LABELS = ("entail.", "neutral", "contra.")
Panels = Mapping[str, Mapping[str, Estimate]]


def situations(names: Sequence[str], true_in: Mapping[str, set[str]]) -> None:
    """A row for each sentence, ticked where it is true. The first sentence is the premise."""
    left, top, wide, tall = 2, 0.75, 0.75, 0.42
    ax = canvas(left + wide * len(names) + 0.1, top + tall * len(true_in) + 0.1)
    premise = next(iter(true_in.values()))
    for column, name in enumerate(names):
        x = left + wide * column
        ax.text(x + wide / 2, top - 0.08, name.replace(" ", "\n"), ha="center", va="bottom")
        for row, holds in enumerate(true_in.values()):
            y, colour = top + tall * row, COLOURS["orange" if row else "blue"]
            fill = to_rgba(colour, 0.45) if name in holds else "#F3F3F3"
            ax.add_patch(Rectangle((x, y), wide, tall, facecolor=fill, linewidth=2))
            ax.text(x + wide / 2, y + tall / 2, "✓" * (name in holds), ha="center", va="center")
        if name in premise:
            frame = Rectangle((x, top), wide, tall * len(true_in), fill=False, zorder=3)
            ax.add_patch(frame).set(edgecolor=COLOURS["blue"], linewidth=2)
    for row, sentence in enumerate(true_in):
        ax.text(left - 0.1, top + tall * (row + 0.5), sentence, ha="right", va="center")


def discs(hypotheses: Sequence[str]) -> None:
    """The three ways in which the premise's disc can lie, with a hypothesis for each label."""
    # The centre of the premise's disc, and the centre and radius of the hypothesis's.
    layouts = ((-0.4, 0.0, 1.25), (-0.7, 0.45, 1.1), (-1.25, 0.8, 1.1))
    _, axes = plt.subplots(1, 3, figsize=(6.8, 2.3))
    for ax, label, (p, h, radius), text in zip(axes, LABELS, layouts, hypotheses, strict=False):
        ax.add_patch(Circle((h, 0), radius, color=COLOURS["orange"], alpha=0.3))
        ax.add_patch(Circle((p, 0), 0.7, color=COLOURS["blue"], alpha=0.35))
        ax.text(p, 0, "premise", ha="center", va="center")
        ax.text(h, -1.65, text, ha="center")
        ax.set(xlim=(-2.05, 2.05), ylim=(-1.75, 1.35), aspect=1, title=label)
        ax.axis("off")


def three_outputs(premise: str, hypothesis: str, logits: Sequence[float]) -> Diagram:
    """A cross-encoder from the pair down to its probabilities."""
    d = Diagram(6.4, 3.7)
    body = d.box(3.3, 2.6, "Transformer: every token attends to both sentences", "purple")
    head = d.box(3.3, 1.9, "head, on the vector of [CLS]", "purple")
    d.arrows(body, head)
    d.arrows(d.box(1.95, 3.4, premise, "blue"), body)
    d.arrows(d.box(4.45, 3.4, hypothesis, "orange"), body)
    for x, token in ((0.6, "[CLS]"), (3.3, "[SEP]"), (5.6, "[SEP]")):
        d.box(x, 3.4, token)
    for place, (logit, p) in enumerate(zip(logits, softmax(logits), strict=True)):
        x = 1.9 + 1.4 * place
        d.arrows(
            head,
            d.box(x, 1.1, f"$z_{place}$ = {written(logit)}"),
            d.box(x, 0.3, f"$p_{place}$ = {p:.2f}"),
        )
    for y, name in ((1.1, "logits"), (0.7, "softmax"), (0.3, "probabilities")):
        d.label(0.65, y, name, bold=name != "softmax")
    return d


def label_orders(id2label: Mapping[int, str]) -> Diagram:
    """Each of a checkpoint's outputs, joined to the data sets' number for the same name."""
    d = Diagram(5.6, 2.1)
    d.label(1.1, 1.9, "The checkpoint's outputs", bold=True)
    d.label(4.5, 1.9, "The data sets' labels", bold=True)
    for place, name in id2label.items():
        label = name.lower()
        number, colour = LABELS.index(label), LABEL_COLOURS[label]
        d.arrows(
            d.box(1.1, 1.4 - 0.55 * place, f"{place}: {name}", colour),
            d.box(4.5, 1.4 - 0.55 * number, f"{number}: {label}", colour),
        )
    return d


def distances(sentences: Sequence[str], looking: str, looked_at: str) -> Squares:
    """Each word's position, and its distance from the word that is `looking`."""
    picture = Squares()
    for number, words in enumerate(sentence.split() for sentence in sentences):
        y, places = 1 + 3.6 * number, np.arange(len(words))
        picture.matrix(4, y, places, "plain", rows=["position"], columns=words)
        away = places - words.index(looking)
        picture.matrix(4, y + 1, away, "plain", rows=[f"distance from “{looking}”"])
        frame = Rectangle((4 + words.index(looked_at), y), 1, 2, fill=False, clip_on=False)
        picture.ax.add_patch(frame).set(edgecolor=COLOURS["red"], linewidth=2)
    return picture


def word_weights(weights: pd.DataFrame) -> Squares:
    """A row of weights for each word, their sums, and the softmax of those."""
    picture, below = Squares(), len(weights) + 1
    picture.matrix(3, 1, weights, "key", rows=list(weights.index), columns=SHORT_LABELS)
    picture.text(4.5, below + 0.6, "↓  add each column")
    picture.matrix(3, below + 1.2, weights.sum(), "plain", rows=["logits"])
    picture.text(4.5, below + 2.8, "↓  softmax")
    picture.matrix(3, below + 3.4, softmax(weights.sum()), "weight", rows=["probabilities"])
    return picture


def accuracies(panels: Panels, colours: Sequence[str] | None = None) -> None:
    """A panel for each data set, with the same rows and scale. The dashes are at a third."""
    rows = max(map(len, panels.values()))
    _, axes = plt.subplots(1, len(panels), figsize=(7, 1 + 0.35 * rows), sharey=True)
    for ax, (title, estimates) in zip(axes, panels.items(), strict=True):
        ax.axvline(1 / 3, color=COLOURS["grey"], linestyle="--", linewidth=1)
        plot_estimates(estimates, ax, colours).set(title=title, xlabel="Accuracy, 95% interval")
    shown = [each for estimates in panels.values() for each in estimates.values()]
    lowest, highest = min(0.3, *(each.low for each in shown)), max(each.high for each in shown)
    for ax in axes:
        ax.set_xticks(np.arange(0.4, 1.01, 0.2 if highest > 0.75 else 0.1))
        ax.set_xlim(lowest - 0.02, highest + 0.3 * (highest - lowest))


def cues(heaviest: Mapping[str, pd.Series]) -> None:
    """The words with the largest weights for each label."""
    _, axes = plt.subplots(1, len(heaviest), figsize=(7, 2.6), sharex=True)
    for ax, (label, weights) in zip(axes, heaviest.items(), strict=True):
        ax.barh(weights.index[::-1], weights[::-1], color=COLOURS[LABEL_COLOURS[label]])
        ax.set(title=label, xlabel="Weight")


def confusions(matrices: Mapping[str, np.ndarray], shares: bool = True) -> None:
    """Counts, shaded by their share of the row. `shares` also writes that share."""
    size = (1.2 + 2.8 * len(matrices), 2.9)
    _, axes = plt.subplots(1, len(matrices), figsize=size, sharey=True, squeeze=False)
    for ax, (title, matrix) in zip(axes[0], matrices.items(), strict=True):
        of_row = matrix / matrix.sum(axis=1, keepdims=True).clip(min=1)
        text = np.vectorize(("{1:,}\n({0:.0%})" if shares else "{1}").format)(of_row, matrix)
        style = {"cmap": "Blues", "vmin": 0, "vmax": 1, "cbar": False, "fmt": "", "linewidths": 1}
        sns.heatmap(pd.DataFrame(of_row, LABELS, SHORT_LABELS), annot=text, ax=ax, **style)
        ax.set(title=title, xlabel="The model says")
        ax.tick_params(rotation=0)
    axes[0, 0].set_ylabel("True label")
