"""Chapter 16's curves, against NumPy, scikit-learn and the scorer's own."""

import json
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression, isotonic_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from answerlab.errors import InputError
from answerlab.evaluation import plain_curves as plain
from answerlab.scoring import curves

GRID = np.linspace(-0.5, 1.5, 401)
FITS = [
    (plain.fit_line, curves.fit_free_line),
    (plain.fit_anchored_line, curves.fit_anchored_line),
    (plain.fit_isotonic, curves.fit_isotonic),
]


@pytest.fixture(params=range(5))
def answers(request):
    """Similarities with many ties, and marks of 0, 0.5 and 1, as columns with a shuffled index."""
    generator = np.random.default_rng(request.param)
    s = generator.uniform(0.1, 1, 80).round(1 + request.param % 2)
    index = generator.permutation(80)
    return pd.Series(s, index), pd.Series(generator.binomial(2, s**2) / 2, index)


def test_the_free_line_is_numpys(answers):
    line = plain.fit_line(*answers)
    assert [line.slope, line.intercept] == pytest.approx(np.polyfit(*answers, deg=1))


def test_the_anchored_line_is_scikit_learns(answers):
    s, y = answers
    slope = LinearRegression(fit_intercept=False).fit(s.to_frame() - 1, y - 1).coef_[0]
    assert plain.fit_anchored_line(s, y)(GRID) == pytest.approx((1 + slope * (GRID - 1)).clip(0, 1))


def test_the_staircase_is_scikit_learns(answers):
    theirs = IsotonicRegression(out_of_bounds="clip").fit(*answers)
    assert plain.fit_isotonic(*answers)(GRID) == pytest.approx(theirs.predict(GRID))
    assert plain.pool_violators(answers[1]) == pytest.approx(isotonic_regression(answers[1]))


@pytest.mark.parametrize(("ours", "scorers"), FITS)
@pytest.mark.parametrize(
    ("s", "y"),
    [([0.4], [0.5]), ([1, 1], [0, 1]), ([0.1] * 3, [0, 1, 1]), ([0.2, 0.9, 0.5], [1, 0, 0.5])],
)
def test_awkward_marks_give_the_scorers_curve(ours, scorers, s, y):
    assert ours(s, y)(GRID) == pytest.approx(scorers(s, y)(GRID))


@pytest.mark.parametrize("fit", [ours for ours, _ in FITS])
def test_a_curve_survives_json(fit, answers):
    curve = fit(*answers)
    assert type(curve)(**json.loads(json.dumps(asdict(curve)))) == curve


@pytest.mark.parametrize("fit", [ours for ours, _ in FITS])
@pytest.mark.parametrize(("s", "y"), [([], []), ([0.5, 0.6], [1])])
def test_lists_that_do_not_pair_up_are_refused(fit, s, y):
    with pytest.raises(InputError, match="equally long"):
        fit(s, y)


def test_band_means_are_scikit_learns_calibration_curve():
    generator = np.random.default_rng(0)
    scores = generator.uniform(0.25, 1, 200)
    marks = generator.binomial(1, scores)
    bands = plain.band_means(scores, marks)
    mark, score = calibration_curve(marks, scores, n_bins=5)
    assert bands[["score", "mark"]].to_numpy() == pytest.approx(np.column_stack([score, mark]))
    assert bands["answers"].tolist() == np.histogram(scores, 5, (0, 1))[0][1:].tolist()


def test_out_of_fold_scores_are_scikit_learns(answers):
    s, y = answers
    table, folds = pd.DataFrame({"similarity": s, "mark": y}), np.arange(80) % 3
    model = IsotonicRegression(out_of_bounds="clip")
    theirs = cross_val_predict(model, s, y, cv=PredefinedSplit(folds))
    assert plain.out_of_fold(plain.fit_isotonic, table, folds) == pytest.approx(theirs)
