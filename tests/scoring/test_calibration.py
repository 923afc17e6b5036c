import json
from pathlib import Path

import numpy as np
import pytest

from answerlab import Calibration, InputError, Result, Scorer, calibrate
from answerlab.scoring.curves import Line, fit_anchored_line, fit_free_line, fit_isotonic


class ScoreIsTheAnswer(Scorer):
    """Gives the answer "0.25" the score 0.25, so that tests can choose the scores."""

    def _mark(self, requests):
        return [(r, Result(float(r.answer), "correct", "", 1, 1, "", False)) for r in requests]


def fit(scores, marks, questions=10, **options):
    references = [[f"question {row % questions}"] for row in range(len(scores))]
    return calibrate(map(str, scores), references, marks, scorer=ScoreIsTheAnswer(), **options)


def mark_for(score, calibration):
    return ScoreIsTheAnswer(calibration=calibration).score(str(score), ["q"]).suggested_mark


SCORES = np.linspace(0.5, 0.99, 60).round(3)


def test_curves_on_worked_examples():
    assert fit_anchored_line([0.5, 1], [0, 0.3]) == Line(2, -1)
    assert fit_free_line([0, 1, 2], [1, 3, 5]) == Line(2, 1, ends=(1, 5))
    assert fit_isotonic([1, 2, 3], [0, 1, 0])([0, 2, 9]).tolist() == [0, 0.5, 0.5]
    assert Line(2, -1)([0.2, 0.7, 1.1]) == pytest.approx([0, 0.4, 1])


def test_a_strict_teachers_line_is_recovered_on_their_scale():
    calibration = fit(SCORES, 20 * SCORES - 10, scale=(0, 10))
    assert [mark_for(score, calibration) for score in (0.3, 0.75, 1)] == [0, 5, 10]
    assert calibration.error_after < 0.01 and calibration.error_before > 2
    assert calibration.warnings == ()


def test_a_scale_on_which_one_is_best_is_recognised():
    calibration = fit(SCORES, np.round(9 - 8 * SCORES))
    assert (mark_for(1, calibration), mark_for(0, calibration)) == (1, 5)
    assert "lower marks" in calibration.warnings[0]


def test_the_error_is_measured_on_questions_that_were_held_out():
    # Each question's own line is exact, and wrong by 0.4 for the other question.
    scores = np.repeat(np.linspace(0.2, 0.6, 30), 2)
    assert fit(scores, scores + [0, 0.4] * 30, 2, scale=(0, 1)).error_after == pytest.approx(0.4)


def test_few_marks_and_no_gain_are_warned_of():
    calibration = fit(SCORES[:12], SCORES[:12] + [0.02, -0.02] * 6, scale=(0, 1))
    assert ["Only 12" in calibration.warnings[0], "nothing" in calibration.warnings[1]] == [
        True
    ] * 2
    assert mark_for(0.2, calibration) == 0.2


@pytest.mark.parametrize(
    "marks, options, message",
    [
        ([1] * 6, {}, "Every mark is 1"),
        ([0, 1, 0, 1, 0, "good"], {}, "must be a number"),
        ([0, 1, 0, 1, 0, float("nan")], {}, "missing"),
        ([0, 1, 0, 1, 0], {}, "6 answers but 5 marks"),
        ([0, 1, 0, 1, 0, 7], {"scale": (0, 5)}, "outside the scale"),
        (None, {}, "list of marks, not NoneType"),
        (dict.fromkeys(range(6), 1), {}, "list of marks, not dict"),
        *(
            ([0, 1] * 3, {"scale": scale}, "the worst and the best mark")
            for scale in (10, "05", (0, 5, 10), (0, "ten"), (-np.inf, 1))
        ),
    ],
)
def test_unusable_marks_are_refused(marks, options, message):
    with pytest.raises(InputError, match=message):
        fit(SCORES[:6], marks, **options)


def test_the_scorer_must_be_an_uncalibrated_one():
    for scorer, message in ((max, "must be a Scorer"), (Scorer(calibration=VERSION_1), "already")):
        with pytest.raises(InputError, match=message):
            calibrate(["a", "b"] * 3, [["a"]] * 6, [0, 1] * 3, scorer=scorer)


def test_what_the_teacher_knows_counts_and_unscored_answers_do_not(told):
    answers = ["Yes", "Sure", "No", "Maybe", "Fine", "", "Ja"]
    references = [["Yes."]] * 6 + [["Ich weiß es leider nicht."]]
    rules = {"wrong": [["No"]] * 7, "required": [None] * 3 + ["yes"] + [None] * 3}
    calibration = calibrate(answers, references, [6, 6, 0, 0, 6, 3, 3], scorer=told(), **rules)
    assert calibration.answers == 5 and "2 empty or unscored" in calibration.warnings[0]
    # The first is exact, and the rules give "No" and "Maybe" the 0 that the teacher gave.
    gaps = [6 - 6 * told().score(answer, ["Yes."]).score for answer in ("Sure", "Fine")]
    assert calibration.error_before == pytest.approx(np.sqrt(np.sum(np.square(gaps)) / 5), abs=1e-3)


def test_a_file_round_trips_and_names_its_models(tmp_path):
    calibration = fit(SCORES, 20 * SCORES - 10)
    calibration.save(tmp_path / "mine.json")
    assert Calibration.load(tmp_path / "mine.json") == calibration
    assert "cross-encoder/nli-deberta-v3-xsmall" in (tmp_path / "mine.json").read_text()
    with pytest.raises(InputError, match="belongs to the method 'full'"):
        Scorer(method="baseline", calibration=tmp_path / "mine.json")
    with pytest.raises(InputError, match="fitted on typed answers"):
        Scorer(spoken=True, calibration=calibration)


VERSION_1 = Path(__file__).with_name("calibration_v1.json")  # Never edit: users have such files.


def test_a_version_1_file_still_opens():
    assert mark_for(0.75, VERSION_1) == 5
    with pytest.raises(InputError, match="belongs to the method 'full'"):
        Scorer(method="baseline", calibration=VERSION_1)


def test_the_ends_of_the_scale_are_kept_and_what_has_no_score_gets_no_mark(no_models):
    answers, references = ["Yes", "", "Ja", "a " * 20_000], ["Yes", "Yes", "Я люблю кошек", "Yes"]
    results = Scorer(calibration=VERSION_1).score_batch(answers, references)
    assert [result.suggested_mark for result in results] == [10, 0, None, None]


@pytest.mark.slow
def test_a_version_1_file_is_applied_to_the_real_scores(scorer):
    question = ["The shop shuts at noon.", "The shop is blue."], [["The shop closes at noon."]] * 2
    calibrated = Scorer(calibration=VERSION_1).score_batch(*question)
    for result, plain in zip(calibrated, scorer.score_batch(*question), strict=True):
        assert result.suggested_mark == pytest.approx(max(0, 20 * plain.score - 10), abs=0.01)
        assert result.verdict == plain.verdict
    assert calibrated[0].suggested_mark > 5


@pytest.mark.parametrize(
    "change, message",
    [
        ({"version": 2}, "Upgrade"),
        ({"format": "other"}, "not a calibration"),
        ({"scores": [0]}, "damaged"),
        ({"best_mark": "ten"}, "damaged.*numbers"),
        ({"best_mark": 10**400}, "damaged"),
        ({"best_mark": 1, "worst_mark": 1}, "damaged.*the same"),
        ({"models": None}, "damaged.*list"),
        ({"models": [None]}, "damaged.*names"),
        ({"spoken": "no"}, "damaged.*true or false"),
        ({"scores": [0, 1], "calibrated": [1, 0]}, "damaged.*falls"),
    ],
)
def test_a_faulty_file_is_explained(tmp_path, change, message):
    path = tmp_path / "faulty.json"
    path.write_text(json.dumps(json.loads(VERSION_1.read_text()) | change))
    with pytest.raises(InputError, match=message):
        Calibration.load(path)
