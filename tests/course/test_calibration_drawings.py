"""The steps that chapter 16 draws lead to the real staircase."""

import numpy as np
import pytest
from sklearn.isotonic import isotonic_regression

from answerlab.course.drawings.calibration import pooling_steps


def test_the_chapters_example_takes_two_poolings():
    assert pooling_steps([0, 0, 1, 1, 0.5]) == [
        [[0], [0], [1], [1], [0.5]],
        [[0], [0], [1], [1, 0.5]],
        [[0], [0], [1, 1, 0.5]],
    ]


@pytest.mark.parametrize("count", [1, 2, 8, 30])
def test_the_last_step_is_scikit_learns_staircase(count):
    marks = np.random.default_rng(count).integers(3, size=count) / 2
    heights = [np.mean(block) for block in pooling_steps(marks.tolist())[-1] for _ in block]
    assert heights == pytest.approx(isotonic_regression(marks))
