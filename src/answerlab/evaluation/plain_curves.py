"""Calibration in its plainest form, as chapter 16 shows it. The scorer uses `scoring.curves`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from answerlab.checks import check_equally_long


@dataclass
class Line:
    """A straight line, clipped to the range of the marks."""

    slope: float
    intercept: float

    def __call__(self, similarities: ArrayLike) -> np.ndarray:
        return np.clip(self.slope * np.asarray(similarities) + self.intercept, 0, 1)


def fit_line(similarities: ArrayLike, marks: ArrayLike) -> Line:
    """The line with the least squared error, before clipping."""
    s, y = np.asarray(similarities), np.asarray(marks)
    check_equally_long(s, y)
    across, up = s - s.mean(), y - y.mean()
    slope = across @ up / (across @ across) if s.min() < s.max() else 0
    return Line(float(slope), float(y.mean() - slope * s.mean()))


def fit_anchored_line(similarities: ArrayLike, marks: ArrayLike) -> Line:
    """The same, among the lines that pass through (1, 1)."""
    across, up = np.asarray(similarities) - 1, np.asarray(marks) - 1
    check_equally_long(across, up)
    slope = across @ up / (across @ across) if across.any() else 0
    return Line(float(slope), float(1 - slope))


def pool_violators(marks: Iterable[float]) -> list[float]:
    """The closest list to `marks` that never goes down."""
    blocks: list[list[float]] = []
    for mark in marks:
        blocks.append([mark])
        while len(blocks) > 1 and fmean(blocks[-1]) < fmean(blocks[-2]):
            last = blocks.pop()
            blocks[-1] += last
    return [height for block in blocks for height in [fmean(block)] * len(block)]


@dataclass
class Staircase:
    """Straight pieces from each point to the next, and level beyond both ends."""

    similarities: list[float]
    heights: list[float]

    def __call__(self, similarities: ArrayLike) -> np.ndarray:
        return np.asarray(np.interp(np.asarray(similarities), self.similarities, self.heights))


def fit_isotonic(similarities: ArrayLike, marks: ArrayLike) -> Staircase:
    """The curve with the least squared error, among all that never go down."""
    s, y = np.asarray(similarities), np.asarray(marks)
    check_equally_long(s, y)
    order = np.lexsort((-y, s))  # By similarity, and among equals the highest mark first.
    return Staircase(s[order].tolist(), pool_violators(y[order].tolist()))


def band_means(scores: ArrayLike, marks: ArrayLike) -> pd.DataFrame:
    """For each fifth of the scale that is used: the mean score, the mean mark, and the count."""
    table = pd.DataFrame({"score": np.asarray(scores), "mark": np.asarray(marks)})
    bands = table.groupby(np.digitize(table["score"], [0.2, 0.4, 0.6, 0.8]))
    return bands.mean().assign(answers=bands.size())


def out_of_fold(fit: Callable, table: pd.DataFrame, folds: np.ndarray) -> np.ndarray:
    """Each row's score, from a curve that was fitted to the rows of the other folds."""
    scores = np.zeros(len(table))
    for fold in np.unique(folds):
        others, held_out = table[folds != fold], table[folds == fold]
        curve = fit(others["similarity"], others["mark"])
        scores[folds == fold] = curve(held_out["similarity"])
    return scores
