"""Teach the network to read an answer with any name as it reads it with a familiar one.

The standard form has no capitals, and a word gets one back only if the vocabulary holds it whole.
Most of the world's names therefore arrive in lower-case pieces, as a misspelling does.
"""

import copy
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import kl_div, smooth_l1_loss

from answerlab.fitting.batches import by_length, collate
from answerlab.fitting.examples import Example
from answerlab.fitting.generators import generate, names
from answerlab.fitting.generators.mistakes import misspelling, sound_alike
from answerlab.fitting.network import Network, Outputs
from answerlab.fitting.training import BATCH_SIZE, descend, forward
from answerlab.scoring.pairs import Pair, PairEncoder, Task

# A network that only met names would let every non-word pass, so the last three hold it still.
SHARES = {
    "added name": 0.35,
    "own name": 0.1,
    "unchanged": 0.25,
    "misspelt": 0.2,
    "misspelt name": 0.1,
}


class Lesson(NamedTuple):
    """The network learns to read `task` as it read `model` before."""

    task: Task
    model: Task
    counterparts: tuple[int, ...]
    """For each word of the task's answer, and for its end, the position in the model's."""


def _named(gapped: Task, rng: random.Random) -> Lesson:
    any_name, familiar = names.drawn_names("world", rng), names.drawn_names("familiar", rng)
    parts = [*names.filled(gapped.answer, any_name), ("",)]
    counterparts = tuple(at for at, words in enumerate(parts) for _ in words)
    return Lesson(names.swapped(gapped, any_name), names.swapped(gapped, familiar), counterparts)


def _still(task: Task) -> Lesson:
    return Lesson(task, task, tuple(range(len(task.answer) + 1)))


def _misspelt_name(task: Task, rng: random.Random) -> Lesson | None:
    """A slip in a name that the key has is a spelling mistake, and not another person or place."""
    gapped = names.with_own_gap(task, rng)
    if not gapped or gapped.references == task.references:
        if rng.random() < 0.8 or not (gapped := names.with_added_gap(task, rng)):
            return None  # These fit far more answers, and would crowd out the names of real keys.
        gapped = replace(gapped, references=(gapped.answer,))
    drawn = names.drawn_names(rng.choice(("familiar", "world")), rng)
    named = names.swapped(gapped, drawn)
    places = [at for at, word in enumerate(named.answer) if word not in gapped.answer]
    faulty = generate(named.answer, {misspelling: 1}, rng, places)
    return _still(replace(named, answer=faulty)) if faulty else None


def _lesson(task: Task, kind: str, rng: random.Random) -> Lesson | None:
    if kind in ("added name", "own name"):
        gapped = (names.with_added_gap if kind == "added name" else names.with_own_gap)(task, rng)
        return _named(gapped, rng) if gapped else None
    if kind != "unchanged" and task.spoken:
        return None
    if kind == "misspelt name":
        return _misspelt_name(task, rng)
    if kind == "misspelt":
        if not (faulty := generate(task.answer, {misspelling: 3, sound_alike: 1}, rng)):
            return None
        task = replace(task, answer=faulty)
        if rng.random() < 0.3 and (gapped := names.with_added_gap(task, rng)):
            return _named(gapped, rng)
    return _still(task)


def lessons(examples: Sequence[Example], number: int, rng: random.Random) -> Iterator[Lesson]:
    """Lessons of each kind in `SHARES`. No label of the examples is used."""
    for kind, share in SHARES.items():
        attempts = (_lesson(rng.choice(examples).task, kind, rng) for _ in count())
        yield from islice(filter(None, attempts), round(share * number))


def _read(network: Network, pairs: Sequence[Pair], words: Sequence[np.ndarray]) -> Outputs:
    """The outputs for each pair, and for the given tokens of each, end to end."""
    outputs = forward(network, collate([Example(Task((), ()))] * len(pairs), pairs))
    rows = np.repeat(np.arange(len(pairs)), [len(own) for own in words])
    return Outputs(*outputs[:4], *(output[rows, np.concatenate(words)] for output in outputs[4:]))


def imitation_loss(got: Outputs, wanted: Outputs) -> Tensor:
    """The mean for a lesson. It is zero when the two readings are the same."""
    # Log-odds, not chances: the combination that was fitted on them must go on holding.
    loss = smooth_l1_loss(torch.stack(got[:4]), torch.stack(wanted[:4]), reduction="sum")
    # Far below zero a word is simply right, and its exact log-odds does not matter.
    faults = got.fault.clamp(min=-5), wanted.fault.clamp(min=-5)
    loss = loss + 0.4 * smooth_l1_loss(*faults, reduction="sum")
    for own, theirs in zip(got[5:], wanted[5:], strict=True):
        gaps = kl_div(own.log_softmax(1), theirs.log_softmax(1), reduction="none", log_target=True)
        loss = loss + gaps.sum(dim=1) @ wanted.fault.sigmoid()
    return loss / len(got.meaning)


def teach(
    network: Network,
    taught: Sequence[Lesson],
    encode: PairEncoder,
    rates: tuple[float, float],
    seed: int,
) -> list[float]:
    """Go through the lessons once, with a frozen copy as the teacher. Returns each step's loss."""
    teacher = copy.deepcopy(network).eval().requires_grad_(False)
    rows = []
    for task, model, counterparts in taught:
        nearest = model.references.index(model.nearest_references()[0])
        theirs = encode(model, model.references[nearest])
        places = theirs.places[list(counterparts)]
        rows.append(((theirs, places), encode(task, task.references[nearest])))

    def loss(group: tuple[list[tuple[Pair, np.ndarray]], list[Pair]]) -> Tensor:
        models, pairs = group
        wanted = _read(teacher, [pair for pair, _ in models], [places for _, places in models])
        return imitation_loss(_read(network, pairs, [pair.places for pair in pairs]), wanted)

    return descend(network, by_length(rows, BATCH_SIZE, random.Random(seed)), loss, rates)
