"""From the evidence to a verdict."""

from dataclasses import dataclass

from answerlab.scoring.combination import Weights, chances, expected_mark, sigmoid
from answerlab.scoring.evidence import Evidence
from answerlab.scoring.result import Verdict

REVIEW_BELOW = 0.7  # The chance that the verdict is right.
UNTESTED_LENGTH = 40  # In words. Few training answers are longer.


def confidence(meaning: float, grammar: float) -> float:
    """The scorer's own estimate of the chance that its verdict is right."""
    return 1 - meaning if meaning < 0.5 else meaning * max(grammar, 1 - grammar)


@dataclass(frozen=True)
class Judgement:
    """The chances that the meaning is right and that the English is, and what follows."""

    evidence: Evidence
    meaning: float
    grammar: float
    lacks_form: bool
    """The meaning would pass, but for a strict form."""

    @property
    def score(self) -> float:
        """1 is kept for an answer that equals a reference."""
        return min(round(expected_mark(self.meaning, self.grammar), 3), 0.999)

    @property
    def verdict(self) -> Verdict:
        if self.meaning < 0.5:
            return "wrong"
        return "language_error" if self.grammar < 0.5 else "correct"

    @property
    def is_doubtful(self) -> bool:
        is_long = len(self.evidence.task.answer) > UNTESTED_LENGTH
        return is_long or confidence(self.meaning, self.grammar) < REVIEW_BELOW


def judge(evidence: Evidence, weights: Weights, strict: bool = False) -> Judgement:
    """Where the form is the point of the question, it is part of the meaning."""
    meaning, grammar = chances(weights, evidence)
    in_form = meaning * float(sigmoid(evidence.reading.form)) if strict else meaning
    return Judgement(evidence, round(in_form, 3), round(grammar, 3), in_form < 0.5 <= meaning)
