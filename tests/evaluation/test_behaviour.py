import numpy as np
import pytest

from answerlab.errors import InputError
from answerlab.evaluation.behaviour import failure_rates, minimal_pairs, score_changes

SLOTS = {"who": ["Ann", "Ben"], "what": ["tea", "jam", "rice"]}
TESTS = {
    "swap": ("direction", "{who} likes {what}", "{what} likes {who}"),
    "order": ("invariance", "{who} likes {what}", "{what} {who} likes"),
    "not": ("direction", "{who} likes {what}", "{who} never likes {what}"),
}


def share_of_answer_in_reference(references, answers):
    pairs = zip(references, answers, strict=True)
    return np.array([np.mean([word in r.split() for word in a.split()]) for r, a in pairs])


def test_both_templates_get_the_same_words_in_every_combination():
    pairs = minimal_pairs(TESTS, SLOTS)
    swapped = pairs.query("test == 'swap'")
    assert len(pairs) == 18 and swapped["original"].nunique() == 6
    assert list(swapped.iloc[-1]) == ["swap", "direction", "Ben likes rice", "rice likes Ben"]


def test_templates_without_slots_give_one_pair():
    assert minimal_pairs({"t": ("direction", "a", "b")}, {}).to_numpy().tolist() == [
        ["t", "direction", "a", "b"]
    ]


def test_a_change_is_measured_from_the_copys_score_with_the_original_as_reference():
    def halved(references, answers):
        return share_of_answer_in_reference(references, answers) / 2

    changes = score_changes(halved, minimal_pairs(TESTS, SLOTS))
    assert changes.tolist() == [0] * 12 + [-1 / 8] * 6


def test_a_bag_of_words_passes_reordering_and_fails_its_twin():
    pairs = minimal_pairs(TESTS, SLOTS)
    rates = failure_rates(score_changes(share_of_answer_in_reference, pairs), pairs, 0.2)
    assert list(rates.items()) == [("swap", 1), ("order", 0), ("not", 0)]


@pytest.mark.parametrize(
    ("change", "invariance", "direction"),
    [(-0.5, 1, 0), (-0.25, 0, 1), (0, 0, 1), (0.25, 0, 1), (0.5, 1, 1)],
)
def test_the_margin_is_inside_the_invariant_zone_and_a_rise_is_no_fall(
    change, invariance, direction
):
    rates = failure_rates(np.full(18, change), minimal_pairs(TESTS, SLOTS), 0.25)
    assert (rates["order"], rates["not"]) == (invariance, direction)


def test_a_rate_is_the_share_of_a_tests_own_pairs():
    changes = np.array([-1, -1] + [0] * 16)
    assert failure_rates(changes, minimal_pairs(TESTS, SLOTS), 0.25)["swap"] == 4 / 6


@pytest.mark.parametrize(
    ("slots", "message"),
    [({"who": ["Ann"]}, "slot 'what'"), (SLOTS | {"who": []}, "no words"), ({"who": "Ann"}, None)],
)
def test_bad_slots_are_refused(slots, message):
    with pytest.raises(InputError, match=message):
        minimal_pairs(TESTS, slots)


@pytest.mark.parametrize(
    ("kind", "changes"), [("invariant", [0]), ("invariance", [np.nan]), ("direction", [0, 0])]
)
def test_what_would_be_counted_wrongly_is_refused(kind, changes):
    with pytest.raises(InputError):
        failure_rates(np.array(changes), minimal_pairs({"t": (kind, "a", "b")}, {}), 0.25)


def test_a_slot_may_have_a_format():
    pairs = minimal_pairs({"t": ("direction", "{who:>4}", "{who:.1}")}, {"who": ["Ann"]})
    assert (pairs["original"][0], pairs["changed"][0]) == (" Ann", "A")


def test_an_unknown_change_is_named():
    with pytest.raises(InputError, match=r"\bchange\b"):
        failure_rates(np.full(18, np.nan), minimal_pairs(TESTS, SLOTS), 0.25)
