"""Behavioural tests: change one thing in an answer, and see whether its score moves rightly."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd

from answerlab.checks import check_equally_long, check_known, check_texts
from answerlab.errors import InputError
from answerlab.similarity import PairSimilarity

KINDS = ("invariance", "direction")


def _check_slots(tests: Mapping[str, Sequence[str]], slots: Mapping[str, Sequence[str]]) -> None:
    for slot, words in slots.items():
        check_texts(words)
        if not len(words):
            raise InputError(f"The slot '{slot}' has no words.")
    for name, (_, *templates) in tests.items():
        for template in templates:
            try:
                template.format_map(dict.fromkeys(slots, ""))
            except KeyError as missing:
                raise InputError(f"The test '{name}' needs words for the slot {missing}.") from None


def minimal_pairs(tests: Mapping[str, tuple], slots: Mapping[str, list[str]]) -> pd.DataFrame:
    """Fill each test's two templates with every combination of the slots' words."""
    _check_slots(tests, slots)
    rows = []
    for name, (kind, original, changed) in tests.items():
        for words in product(*slots.values()):
            filling = dict(zip(slots, words, strict=True))
            rows.append([name, kind, original.format(**filling), changed.format(**filling)])
    return pd.DataFrame(rows, columns=["test", "kind", "original", "changed"])


def score_changes(marker: PairSimilarity, pairs: pd.DataFrame) -> np.ndarray:
    """How far each edit moves the score. The original sentence is also the reference."""
    original, changed = list(pairs["original"]), list(pairs["changed"])
    return marker(original, changed) - marker(original, original)


def failure_rates(changes: np.ndarray, pairs: pd.DataFrame, margin: float) -> pd.Series:
    """The share of each test's pairs whose score did not move as it should."""
    check_equally_long(changes, pairs["kind"].to_numpy())
    check_known(changes, "change")
    if not pairs["kind"].isin(KINDS).all():
        raise InputError(f"A test's kind must be '{KINDS[0]}' or '{KINDS[1]}'.")
    moved, fell = np.abs(changes) > margin, changes < -margin
    failed = np.where(pairs["kind"] == "invariance", moved, ~fell)
    return pairs.assign(failed=failed).groupby("test", sort=False)["failed"].mean()
