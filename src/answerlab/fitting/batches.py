"""Examples as tensors."""

import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from answerlab.fitting.examples import Example
from answerlab.fitting.word_labels import word_labels
from answerlab.scoring.english.labels import CHANGES, INSERTIONS
from answerlab.scoring.pairs import HINTS, Pair, PairEncoder

Item = TypeVar("Item")


class Batch(NamedTuple):
    """Inputs, padded to one length, and targets. A target that is unknown is NaN."""

    ids: Tensor
    hints: Tensor
    judged: Tensor
    padding: Tensor
    sentence: Tensor
    """Meaning, grammar, form and contradiction."""
    fault: Tensor
    change: Tensor
    """True for each change that would mend the word."""
    insertion: Tensor


def collate(examples: Sequence[Example], pairs: Sequence[Pair]) -> Batch:
    """One batch, from examples and their encoded pairs."""
    shape = len(pairs), max(len(pair.ids) for pair in pairs)
    ids, insertion = np.zeros(shape, int), np.zeros(shape, int)
    hints, judged = np.zeros((*shape, len(HINTS)), "float32"), np.zeros(shape, "float32")
    fault, change = np.full(shape, np.nan, "float32"), np.zeros((*shape, len(CHANGES)), bool)
    for row, (example, pair) in enumerate(zip(examples, pairs, strict=True)):
        ids[row, : len(pair.ids)], hints[row, : len(pair.ids)] = pair.ids, pair.hints
        judged[row, pair.places] = 1
        if example.corrected is not None:
            fault[row, pair.places] = 0
            task = example.task
            for at, label in word_labels(
                task.answer, example.corrected, task.expected_words
            ).items():
                token = pair.places[at]
                fault[row, token], insertion[row, token] = 1, INSERTIONS.index(label.insertion)
                change[row, token, [CHANGES.index(name) for name in label.changes]] = True
    labels = [(e.meaning, e.grammar, e.form, e.contradiction) for e in examples]
    sentence = np.array(labels, "float32")  # None becomes NaN.
    arrays = ids, hints, judged, ids == 0, sentence, fault, change, insertion
    return Batch(*map(torch.from_numpy, arrays))


def by_length(
    encoded: Sequence[tuple[Item, Pair]], size: int, rng: random.Random
) -> list[tuple[list[Item], list[Pair]]]:
    """Shuffled groups whose pairs are of about one length."""
    rows = list(encoded)
    rng.shuffle(rows)
    groups, pool = [], 40 * size
    for start in range(0, len(rows), pool):
        similar = sorted(rows[start : start + pool], key=lambda row: len(row[1].ids))
        groups += [similar[at : at + size] for at in range(0, len(similar), size)]
    rng.shuffle(groups)
    return [([item for item, _ in group], [pair for _, pair in group]) for group in groups]


def batches(
    examples: Sequence[Example], encode: PairEncoder, size: int, rng: random.Random
) -> list[tuple[list[Example], list[Pair]]]:
    """Shuffled groups of about one length, each answer beside its nearest reference."""
    rows = [(e, encode(e.task, e.task.nearest_references()[0])) for e in examples]
    return by_length(rows, size, rng)
