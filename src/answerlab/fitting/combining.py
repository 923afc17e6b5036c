"""Fit the two logistic regressions, on answers that the network had not seen."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from answerlab.fitting.examples import Example
from answerlab.scoring.combination import signals
from answerlab.scoring.evidence import Evidence

# The typed answers are model-written, and their wrong ones are made to look right. At full weight
# they would teach that similarity says little, which is untrue of real learners' answers.
TYPED_WEIGHT = 0.1
WRONG_WEIGHT = 2  # Passing a wrong answer does more harm than failing a right one.


def logistic_weights(inputs: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> list[float]:
    """The bias, and then a weight for each further column. A target may lie between 0 and 1."""
    model = LogisticRegression(C=10, max_iter=1000).fit(
        np.tile(inputs[:, 1:], (2, 1)),
        np.repeat([1, 0], len(inputs)),
        sample_weight=np.concatenate([weights * targets, weights * (1 - targets)]),
    )
    return [round(float(value), 4) for value in (*model.intercept_, *model.coef_[0])]


def fit_combination(
    examples: Sequence[Example], evidence: Sequence[Evidence]
) -> dict[str, list[float]]:
    """Grammar is fitted on the answers whose meaning is right, since only there does it count."""
    inputs = np.array(list(map(signals, evidence)))
    counts = np.array([1 if example.task.spoken else TYPED_WEIGHT for example in examples])
    meaning, grammar = np.array([(e.meaning, e.grammar) for e in examples], dtype=float).T
    is_right = (meaning >= 0.5) & ~np.isnan(grammar)
    on_grammar = logistic_weights(inputs[is_right][:, [0, 2]], grammar[is_right], counts[is_right])
    return {
        "meaning": logistic_weights(inputs, meaning, counts * np.where(meaning, 1, WRONG_WEIGHT)),
        "grammar": [on_grammar[0], 0.0, on_grammar[1], 0.0],
    }
