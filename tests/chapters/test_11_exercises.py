"""Chapter 11's checks, on the solutions and on attempts that students make."""

import pytest

CHAPTER = "11_natural_language_inference"
GIVEN = """
from answerlab.evaluation.intervals import Estimate

few = pd.DataFrame({"hypothesis": ["Nobody sings", "A person sings"], "label": [2, 0]})
train = dev = {"SNLI": few}
entailment = None

def lead(method, other):
    return Estimate(0.0, -0.1, 0.1)
"""
LAST = '"neutral" if premise & hypothesis else "contradiction"'
SMALLER = "np.minimum(score(references, answers), score(answers, references))"
WITH_LISTS = """
def word_shares(hypotheses, labels):
    texts = [text.lower().split() for text in hypotheses]
    seen = {w: [k for t, k in zip(texts, labels) if w in t] for text in texts for w in text}
    return {w: [found.count(k) / len(found) for k in range(3)] for w, found in seen.items()}

def vote(hypothesis, shares):
    words = set(hypothesis.lower().split()) & set(shares)
    return max(range(3), key=lambda k: sum(shares[word][k] for word in words))
"""


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_solution_passes(attempt, number):
    assert attempt(CHAPTER, number, given=GIVEN).startswith("✓")


def test_a_cheat_without_numpy_passes(attempt):
    assert attempt(CHAPTER, 2, WITH_LISTS, given=GIVEN).startswith("✓")


@pytest.mark.parametrize(("start", "diagnosis"), [("[0, 0, 0]", "joins them"), ("[]", "by label")])
def test_joining_lists_of_shares_is_diagnosed(attempt, start, diagnosis):
    joined = WITH_LISTS.replace(
        "max(range(3), key=lambda k: sum(shares[word][k] for word in words))",
        f"np.argmax(sum((shares[word] for word in sorted(words)), {start}))",
    )
    said = attempt(CHAPTER, 2, joined, given=GIVEN)
    assert said.startswith("✗") and diagnosis in said


@pytest.mark.parametrize(
    ("number", "right", "wrong", "diagnosis"),
    [
        (1, 'return "entailment"', "return 0", "label's name"),
        (1, "premise <= hypothesis", "premise >= hypothesis", "inside which"),
        (1, "premise <= hypothesis", "premise < hypothesis", "that same sentence"),
        (1, LAST, '"neutral"', "both even and odd"),
        (1, LAST, '"contradiction"', "sometimes above 3"),
        (1, "if premise & hypothesis", "if len(premise | hypothesis) < 6", "every throw"),
        (2, "set(text.lower().split())", "set(text.split())", "one word"),
        (2, "set(text.lower().split())", "text.lower().split()", "twice in one"),
        (2, "set(text.lower().split())", "set(text.lower())", "keys must be the words"),
        (2, "three / three.sum()", "three", "add up to 1"),
        (2, "three / three.sum()", "three / len(labels)", "add up to 1"),
        (2, "[label] += 1", "[label] = 1", "shares are off"),
        (2, "total.argmax()", "total", "label's number"),
        (2, "total.argmax()", "total.argmin()", "largest sum"),
        (2, "set(hypothesis.lower().split())", "set(hypothesis.split())", "capitals too"),
        (2, "set(hypothesis.lower().split())", "hypothesis.lower().split()", "counts once"),
        (2, "total += shares", "total = shares", "all the words"),
        (2, "shares.get(word, 0)", "shares[word]", "unknown word"),
        (3, SMALLER, "score(references, answers)", "first direction"),
        (3, SMALLER, "score(answers, references)", "second direction"),
        (3, "np.minimum", "np.maximum", "either direction"),
        (3, "np.minimum", "0.5 * np.add", "In a mean"),
        (3, "np.minimum", "np.multiply", "the smaller"),
        (3, SMALLER, f"{SMALLER}.min()", "one number for each pair"),
        (3, 'prediction = "too close to call"', "prediction = None", "prediction first"),
        (3, 'prediction = "too close to call"', 'prediction = "the same"', "Spell your"),
        (3, "np.minimum", "min", "pair by pair"),
    ],
)
def test_a_wrong_attempt_is_diagnosed(attempt, number, right, wrong, diagnosis):
    said = attempt(CHAPTER, number, change=(right, wrong), given=GIVEN)
    assert said.startswith("✗") and diagnosis in said
