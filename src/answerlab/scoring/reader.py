"""The trained network, without torch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from answerlab.runtime.adapters import merged
from answerlab.runtime.graphs import Graph, map_by_length
from answerlab.runtime.sharing import shared
from answerlab.scoring.edits import Words
from answerlab.scoring.models import ADAPTER, READER, READER_GRAPH, Trained
from answerlab.scoring.pairs import Pair, PairEncoder, Task

TABLE = "deberta.embeddings.word_embeddings.weight"


class Reading(NamedTuple):
    """What the network makes of an answer beside one reference, as log-odds and logits."""

    meaning: float
    grammar: float
    form: float
    contradiction: float
    fault: np.ndarray
    """One for each word, and one for the end of the sentence. So have the next two."""
    change: np.ndarray
    insertion: np.ndarray

    @classmethod
    def of(cls, outputs: Sequence[np.ndarray], row: int, places: np.ndarray) -> "Reading":
        """One row of the network's outputs for a batch."""
        meaning, grammar, form, contradiction = (float(output[row]) for output in outputs[:4])
        fault, change, insertion = (output[row, places] for output in outputs[4:])
        return cls(meaning, grammar, form, contradiction, fault, change, insertion)


def load_encoder() -> PairEncoder:
    """What turns an answer and a reference into the network's input."""
    return PairEncoder(Tokenizer.from_file(str(READER.tokenizer())))


class Reader:
    """The base model with the adapter merged in."""

    def __init__(self, trained: Trained) -> None:
        self.encode = load_encoder()
        adapter = {k: v.astype(np.float32) for k, v in load_file(trained.file(ADAPTER)).items()}
        self._base = READER.weights()
        with safe_open(self._base, "numpy") as base:  # Closing it frees the pages that were read.
            weights = merged(base, adapter, trained.entry("weights", READER_GRAPH))
        self._graph = Graph(trained.file(READER_GRAPH), weights)

    def __call__(self, questions: Sequence[tuple[Task, Words]]) -> list[Reading]:
        """A reading for each answer and reference."""
        pairs = [self.encode(task, reference) for task, reference in questions]
        return map_by_length(self._read, pairs, [len(pair.ids) for pair in pairs])

    def _read(self, pairs: list[Pair]) -> list[Reading]:
        ids = np.stack([pair.ids for pair in pairs])
        distinct, where = np.unique(ids, return_inverse=True)
        # The table is two thirds of the model. Left open, it would creep into memory.
        with safe_open(self._base, "numpy") as base:
            table = base.get_slice(TABLE)
            vectors = np.concatenate([table[at : at + 1] for at in distinct.tolist()])
        judged = np.zeros(ids.shape, np.float32)
        for row, pair in enumerate(pairs):
            judged[row, pair.places] = 1
        hints = np.stack([pair.hints for pair in pairs]).astype(np.float32)
        outputs = self._graph(vectors=vectors[where.reshape(ids.shape)], hints=hints, judged=judged)
        return [Reading.of(outputs, row, pair.places) for row, pair in enumerate(pairs)]


load_reader = shared(Reader)
