import re

import pandas as pd
import pytest

from answerlab.corpora import negation, quora_search
from answerlab.corpora.negation import CORNERS, draw_squares, load_negation, square
from answerlab.corpora.quora_search import duplicate_groups, load_quora_search, load_quora_training
from answerlab.errors import InputError


@pytest.fixture
def quora(monkeypatch):
    """Replace Quora's splits with rows of (question, question, label)."""

    def replace(**splits):
        def load(split):
            return pd.DataFrame(splits[split], columns=["question1", "question2", "label"])

        monkeypatch.setattr(quora_search, "load_quora", load)

    return replace


def test_only_chains_of_duplicates_make_a_group():
    pairs = pd.DataFrame({"question1": [*"abcd"], "question2": [*"bcde"], "label": [1, 1, 0, 1]})
    groups = duplicate_groups(pairs)
    assert sorted("".join(sorted(g.index)) for _, g in groups.groupby(groups)) == ["abc", "de"]


def test_each_query_is_outside_the_pile_and_has_a_duplicate_in_it(samples):
    task = load_quora_search(40, 3, 10)
    pile, queries = task["pile"], pd.concat([task["dev"], task["test"]])
    assert len(pile) == 40 and pile["text"].is_unique and queries["group"].is_unique
    assert not queries["text"].isin(pile["text"]).any()
    assert queries["group"].isin(pile["group"]).all()
    with pytest.raises(InputError):
        load_quora_search(5, 3, 10)


def test_a_group_gives_one_query_to_the_split_that_it_is_from(quora):
    quora(
        train=[("a", "A", 1)],
        dev=[("b", "B", 1), ("c", "C", 1), ("d", "D", 0)],
        test=[("e", "E", 1), ("f", "E", 1), ("g", "g", 1)],
    )
    task = {name: sorted(table["text"]) for name, table in load_quora_search(99, 9, 9).items()}
    assert task["dev"] == ["b", "c"] and task["test"] in (["e"], ["f"])
    assert sorted(task["pile"] + task["test"]) == [*"ABCDEadef"]


def test_a_question_that_is_often_asked_is_no_likelier_to_be_a_query(quora):
    often = [("often", f"often {n}", 1) for n in range(200)]
    rare = [(f"rare {n}", f"rare {n}?", 1) for n in range(9)]
    quora(train=[("a", "A", 1)], dev=[("b", "B", 1)], test=often + rare)
    drawn = [load_quora_search(2, 1, 1, seed)["test"]["text"][0] for seed in range(60)]
    assert 0 < drawn.count("often") < 15  # One group in ten gives about 6.


def test_the_smallest_task_is_two_queries_and_their_duplicates(quora):
    quora(train=[("a", "A", 1)], dev=[("b", "B", 1)], test=[("c", "C", 1)])
    task = {name: sorted(table["text"]) for name, table in load_quora_search(2, 1, 1).items()}
    assert task == {"pile": ["B", "C"], "dev": ["b"], "test": ["c"]}
    for sizes in [(1, 1, 1), (2, 0, 1), (2, 1, 0)]:
        with pytest.raises(InputError, match="at least one query"):
            load_quora_search(*sizes)


def test_the_seed_settles_the_queries_and_the_pile(quora):
    splits = ("train", "dev", "test")
    quora(**{split: [(f"{split} {n}", f"{split} {n}?", 1) for n in range(20)] for split in splits})
    default, zero, one = (load_quora_search(30, 5, 5, *seed) for seed in ([], [0], [1]))
    for name in ("pile", "dev", "test"):
        assert default[name].equals(zero[name]) and not zero[name].equals(one[name])


def test_training_keeps_short_questions_that_no_chain_joins_to_dev(quora):
    fits, too_long = "x" * 60, "y" * 61
    quora(
        train=[("a", too_long, 1), ("b", "c", 1), (fits, "d", 1), ("e", "f", 0)],
        dev=[(too_long, "g", 0), ("h", "i", 0)],
        test=[("c", "i", 1)],
    )
    train, pool, dev = map(load_quora_training().get, ("train", "pool", "dev"))
    group = dict(zip(pool["text"], pool["group"], strict=True))
    assert sorted(pool["text"]) == ["d", "e", "f", fits]
    assert group[fits] == group["d"] and pool["group"].nunique() == 3
    assert train.to_dict("index") == {0: {"question1": fits, "question2": "d", "group": group["d"]}}
    assert dev.to_dict("index") == {0: {"question1": "h", "question2": "i", "label": 0}}


def test_no_dev_question_is_trained_on_or_mined(samples):
    tables = load_quora_training()
    dev, train = ({*tables[k]["question1"], *tables[k]["question2"]} for k in ("dev", "train"))
    assert dev and train and dev.isdisjoint(train | set(tables["pool"]["text"]))


def test_a_square_from_two_of_its_corners():
    rows = square("It [is|isn't] {on|off}.")
    assert rows[0] == ["It is on.", "It isn't off.", "It isn't on.", "It is off."]
    assert rows[2] == ["It isn't on.", "It is off.", "It is on.", "It isn't off."]


@pytest.mark.parametrize("line", ["It is {on|off}.", "It [is|isn't] on.", "[a|b] {c|d} {e|f}"])
def test_a_line_needs_one_choice_of_each_kind(line):
    with pytest.raises(InputError):
        square(line)


def test_dev_shares_no_frame_with_training_and_its_new_opposites_are_new():
    def parts(table):
        pieces = [re.fullmatch(r"(.*)\{(.*)\}(.*)", line) for line in set(table["line"])]
        return {p[1] + p[3] for p in pieces}, {frozenset(p[2].split("|")) for p in pieces}

    frames, opposites = parts(load_negation("train"))
    dev = dict(list(load_negation("dev").groupby("kind")))
    (known_frames, known), (new_frames, new) = (parts(dev[k]) for k in sorted(dev))
    assert frames.isdisjoint(known_frames | new_frames) and len(known) == len(new) == 50
    assert known <= opposites and set().union(*new).isdisjoint(set().union(*opposites))


def test_drawn_rows_are_of_different_squares(samples):
    rows = draw_squares(500, seed=0)
    assert len(rows) == rows["line"].nunique() == 500
    assert rows[[*CORNERS, "ordinary"]].map(len).all(axis=None)


def test_there_is_no_test_split_of_squares():
    with pytest.raises(InputError, match="test"):
        load_negation("test")


@pytest.fixture
def opposites(monkeypatch, tmp_path):
    """Replace the training squares with one frame, and these pairs of opposites."""
    (folder := tmp_path / "negation").mkdir()
    (folder / "frames.txt").write_text("# states\nIt [is|isn't] {}.")
    monkeypatch.setattr(negation, "project_data", lambda: tmp_path)
    return lambda pairs: (folder / "opposites.txt").write_text("\n".join(["# states", *pairs]))


def test_a_square_that_is_written_both_ways_round_counts_once(opposites):
    opposites(["on|off", "off|on"])
    sentences = ["It is on.", "It is off.", "It isn't on.", "It isn't off."]
    assert load_negation("train")["sentence"].tolist() == sentences


def test_ordinary_sentences_are_short_and_take_equal_turns(opposites, monkeypatch):
    opposites(f"on {n}|off {n}" for n in range(6))
    rated = pd.DataFrame({"sentence1": ["a", "x" * 70, "a"], "sentence2": ["y" * 71, "b", "b"]})
    monkeypatch.setattr(negation, "load_stsb", {"train": rated}.get)
    assert sorted(draw_squares(9, seed=0)["ordinary"]) == ["a", "a", "b", "b", "x" * 70, "x" * 70]


def test_the_seed_settles_the_squares_and_their_ordinary_sentences(opposites, samples):
    opposites(f"on {n}|off {n}" for n in range(20))
    first, again, other = (draw_squares(10, seed) for seed in (0, 0, 1))
    assert first.equals(again)
    assert all(list(first[name]) != list(other[name]) for name in ("line", "ordinary"))
