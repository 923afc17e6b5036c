import pytest

CHAPTER = "17_where_similarity_fails"
# In place of the chapter's models: every marker gives full marks.
NO_MODELS = """
closed, margin = "The {place} is closed on {day}s.", 0.25
slots = {"place": ["museum", "zoo"], "day": ["Monday", "Friday"]}
with_nli = lambda rule, references, answers: np.ones(len(answers))
"""


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_solution_passes(attempt, number):
    assert attempt(CHAPTER, number, given=NO_MODELS).endswith("correct.")


@pytest.mark.parametrize(
    ("number", "change", "diagnosis"),
    [
        (1, ('"says more"', '"more"'), "spelled as given"),
        (1, ("np.argmax(forward) == 0", "forward[0] > 0.5"), "need not pass 0.5"),
        (1, ("np.argmax(backward) == 0", "np.argmax(backward) == 1"), "first of the three"),
        (1, ("np.argmax(forward) == 0", "np.argmax(forward) != 2"), "neutral is not"),
        (1, ("covers, stays_within =", "stays_within, covers ="), "fewer museums"),
        (1, ('"says less" if stays_within else ', ""), "two cases"),
        (2, ("score <= rival", "score > rival"), "not those that pass"),
        (2, ("score <= rival", "score < rival"), "a tie must fail"),
        (2, ("mark > its_mark", "mark >= its_mark"), "paired with itself"),
        (2, ("question == its_question and ", ""), "within a question"),
        (2, ("mark > its_mark", "mark - its_mark == 1"), "0.5 lies between"),
        (2, ("np.mean(failed)", "sum(failed)"), "return a share"),
        (2, ("np.mean(failed)", "sum(failed) / len(rows)"), "all of the pairs"),
        (3, ('"invariance"', '"direction"'), "Should this edit"),
        (3, ("closed, added)", "added, closed)"), "changed sentence only"),
        (3, ('margin)["addition"]', "margin)"), "one number"),
        (3, ("cases, margin)", "cases, 0.1)"), "chapter's `margin`"),
        (3, (", slots)", ', {"place": ["zoo"], "day": ["Monday"]})'), "every combination"),
        (3, ("score_changes(marker, cases)", "np.zeros(len(cases))"), "passed in"),
        (3, ("prediction = 1.0", "prediction = None"), "write a share"),
        (3, ("prediction = 1.0", "prediction = 100"), "write a share"),
        (3, ("prediction = 1.0", 'prediction = "all"'), "write a share"),
        (3, ("{day}s, so", "{day}s., so"), "print a changed sentence"),
    ],
)
def test_a_slip_is_named(attempt, number, change, diagnosis):
    assert diagnosis in attempt(CHAPTER, number, change=change, given=NO_MODELS)
