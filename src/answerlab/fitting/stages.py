"""The stages of a fit."""

import logging
import random
from collections.abc import Callable, Sequence

import torch

from answerlab.fitting import curriculum, even_names
from answerlab.fitting.examples import Example
from answerlab.fitting.network import Network
from answerlab.fitting.saving import load_network
from answerlab.fitting.training import train
from answerlab.scoring.embedder import Embedder
from answerlab.scoring.evidence import Evidence, gather
from answerlab.scoring.models import Trained
from answerlab.scoring.reader import Reader, load_encoder

SEED, RANK, FOLDS = 0, 32, 2
FIRST_PASSES, FIRST_RATES = 3, (1e-3, 1e-4)
LAST_PASSES, LAST_RATES = 2, (4e-4, 0.0)
NAME_LESSONS, NAME_RATES = 16_000, (2e-4, 0.0)
log = logging.getLogger(__name__)


def first_stage() -> Network:
    """Learn the task from written and generated answers."""
    torch.manual_seed(SEED)
    network = Network(RANK)
    passes = curriculum.first_stage(FIRST_PASSES, random.Random(SEED))
    log.info("First stage: %d examples.", sum(map(len, passes)))
    train(network, passes, load_encoder(), FIRST_RATES, SEED)
    return network


def last_stage(
    start: Trained,
    marked: Sequence[Example],
    unmarked: Sequence[Example] = (),
    passes: int = LAST_PASSES,
) -> Network:
    """Go on from `start`, with answers that it has not seen."""
    network = load_network(start)
    examples = curriculum.last_stage(marked, unmarked, passes, random.Random(SEED))
    log.info("Last stage: %d examples.", sum(map(len, examples)))
    train(network, examples, load_encoder(), LAST_RATES, SEED)
    return network


def averaged(parts: Sequence[Trained]) -> Network:
    """The mean of trainings that set out from one network. It has less of each one's noise."""
    network, *others = map(load_network, parts)
    for name, tensor in network.trained().items():
        tensor.data = (tensor.data + sum(one.trained()[name].data for one in others)) / len(parts)
    return network


def names_stage(start: Trained) -> Network:
    """Go on from `start`, until a name's origin makes no difference to it."""
    network, rng = load_network(start), random.Random(SEED)
    lessons = list(even_names.lessons(curriculum.every_kind(rng), NAME_LESSONS, rng))
    log.info("Names: %d lessons.", len(lessons))
    even_names.teach(network, lessons, load_encoder(), NAME_RATES, SEED)
    return network


def evidence_of(trained: Trained, examples: Sequence[Example]) -> list[Evidence]:
    """As the scorer itself gathers it."""
    return gather([example.task for example in examples], Reader(trained), Embedder(trained))


def out_of_fold(
    examples: Sequence[Example], fit_without: Callable[[int, set[str]], Trained]
) -> list[Evidence]:
    """For each example, the evidence of a model that never saw its question.

    `fit_without` is given a fold's number and its questions.
    """
    questions = sorted({example.question for example in examples})
    random.Random(SEED).shuffle(questions)
    found: dict[Example, Evidence] = {}
    for fold in range(FOLDS):
        held = set(questions[fold::FOLDS])
        unseen = [example for example in examples if example.question in held]
        found.update(zip(unseen, evidence_of(fit_without(fold, held), unseen), strict=True))
    return [found[example] for example in examples]


def without(questions: set[str], examples: Sequence[Example]) -> list[Example]:
    """The examples of all other questions."""
    return [example for example in examples if example.question not in questions]
