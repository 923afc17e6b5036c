"""Chapter 16's checks, on the solutions and on attempts that students make."""

import pytest

CHAPTER = "16_calibration"
GIVEN = """
s = np.linspace(0, 1, 40)
train = dev = pd.DataFrame({"similarity": s, "mark": (2 * s - 1).clip(0), "question": range(40)})
curves = {"2s − 1": Line(2, -1), "Anchored line": fit_anchored_line(s, train["mark"])}
"""
ERROR = "mse(Line(a, 1 - a)(s), y)"
LISTING = """
def pool_bands(means, counts):
    marks = [mark for mean, count in zip(means, counts) for mark in {}]
    return np.array(pool_violators(marks))[np.cumsum(counts) - 1]
"""


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_solution_passes(attempt, number):
    assert attempt(CHAPTER, number, given=GIVEN).startswith("✓")


def test_pooling_equal_blocks_too_passes(attempt):
    assert attempt(CHAPTER, 2, change=("answers < blocks", "answers <= blocks")).startswith("✓")


def test_a_wrong_prediction_still_runs_the_experiment(attempt, capsys):
    assert attempt(CHAPTER, 3, change=("about the same", "flatter"), given=GIVEN).startswith("✓")
    assert "2.00: about the same. You predicted: flatter" in capsys.readouterr().out


@pytest.mark.parametrize(
    "marks", ["[mean] * count", "np.repeat(mean, count)", "(mean for _ in range(count))"]
)
def test_listing_every_answer_is_named(attempt, marks):
    assert "huge counts" in attempt(CHAPTER, 2, LISTING.format(marks))


@pytest.mark.parametrize(
    ("number", "right", "wrong", "diagnosis"),
    [
        (1, "return new(similarity)", "new(similarity)", "one number"),
        (1, "new(similarity)", "old(similarity)", "passes other learners"),
        (1, "new(similarity)", "similarity", "similarity at the cut"),
        (1, "new(similarity)", "new(pass_mark)", "not a similarity"),
        (1, "(old, new,", "(new, old,", "changed places"),
        (1, "- old.intercept", "+ old.intercept", "Which similarity"),
        (1, "old.slope", "2", "all three arguments"),
        (2, " for _ in range(width)", "", "one height for each band"),
        (2, "answers < blocks", "answers > blocks", "stay as they are"),
        (2, "mean * count, count, 1", "mean, 1, 1", "count for more"),
        (2, "/ answers < blocks[-1][0] / blocks[-1][1]", "< blocks[-1][0]", "totals"),
        (2, "while blocks", "if blocks", "still falls"),
        (3, f"min(slopes, key=lambda a: {ERROR})", f"min({ERROR} for a in slopes)", "its error"),
        (3, "1 - a", "-1", "through (1, 1)"),
        (3, "Line(a, 1 - a)(s)", "a * s + 1 - a", "still pulls"),
        (3, ERROR, "abs(Line(a, 1 - a)(s) - y).mean()", "squares"),
        (3, ERROR, "(Line(a, 1 - a)(s) - y).mean() ** 2", "cancels"),
        (3, "min(slopes", "max(slopes", "lowest squared error"),
        (3, '"about the same"', "None", "prediction first"),
    ],
)
def test_a_slip_is_diagnosed(attempt, number, right, wrong, diagnosis):
    said = attempt(CHAPTER, number, change=(right, wrong), given=GIVEN)
    assert said.startswith("✗") and diagnosis in said
