"""Entailment by its definition, to hold an NLI model's labels against."""

from answerlab.errors import InputError


def relation(premise: set[str], hypothesis: set[str]) -> str:
    """Each argument is the set of situations in which that sentence is true."""
    if not premise:
        raise InputError("The premise is true in no situation, so it entails and denies anything.")
    if premise <= hypothesis:  # Wherever the premise is true, so is the hypothesis.
        return "entailment"
    return "neutral" if premise & hypothesis else "contradiction"
