from itertools import product

import pytest

from answerlab.errors import InputError
from answerlab.evaluation.entailment import relation


def test_it_agrees_with_the_truth_table_of_every_pair_of_sentences():
    columns = list(product([False, True], repeat=3))
    for premise, hypothesis in product(columns[1:], columns):
        outcomes = [then for given, then in zip(premise, hypothesis, strict=True) if given]
        label = "entailment" if all(outcomes) else "neutral" if any(outcomes) else "contradiction"
        sets = ({str(i) for i in range(3) if column[i]} for column in (premise, hypothesis))
        assert relation(*sets) == label


def test_an_impossible_premise_is_refused():
    with pytest.raises(InputError, match="no situation"):
        relation(set(), {"Mon"})
