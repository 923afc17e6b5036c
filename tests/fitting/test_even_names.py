import random
import re
import unicodedata
from collections import Counter

import pytest
import torch
from rapidfuzz.distance import OSA

from answerlab.fitting import even_names
from answerlab.fitting.even_names import Lesson, imitation_loss, lessons, teach
from answerlab.fitting.examples import Example
from answerlab.fitting.generators import names
from answerlab.fitting.generators.names import load_names
from answerlab.fitting.network import Outputs
from answerlab.fitting.saving import load_network
from answerlab.fitting.torch_reader import read_in_torch
from answerlab.paths import project_data
from answerlab.scoring.models import SHIPPED, Trained
from answerlab.scoring.pairs import Task
from answerlab.scoring.reader import load_encoder

TASK = Task.of("Anna's sister works at a hotel.", ["Anna has a sister."], "Who is Anna?")


def plain(word):
    return unicodedata.normalize("NFKD", word.lower()).encode("ascii", "ignore").decode()


def test_no_name_of_the_fairness_sets_is_taught():
    files = [project_data() / "fairness" / name for name in ("names.txt", "new_names.txt")]
    held = {plain(word) for f in files for word in re.findall(r"\w+", f.read_text("utf-8"))}
    lists = [own for which in ("familiar", "world") for own in load_names(which).values()]
    taught = {plain(word) for own in lists for name in own for word in name}
    assert len(taught) > 2000
    assert taught & held == set()


@pytest.mark.parametrize(
    ("opener", "text", "at", "expected"),
    [
        (names.after_noun, "my sister's cat", 1, "sister People's"),
        (names.after_noun, "my red cat", 1, None),
        (names.for_pronoun, "we left", 0, "People and i"),
        (names.for_pronoun, "it is his", 1, None),
        (names.as_address, "thank you", 1, "you People"),
        (names.as_address, "can you come", 0, "People can"),
        (names.as_address, "can you come", 1, None),
        (names.with_place, "a hotel", 1, "hotel in Places"),
        (names.at_the_end, "we left early", 1, None),
    ],
)
def test_where_a_gap_opens(opener, text, at, expected):
    rng = random.Random(0)
    rng.choices = lambda options, weights: options[:1]
    found = opener(tuple(text.split()), at, rng)
    assert (found and " ".join(found.split())) == expected


def test_a_swap_reaches_the_key_and_the_prompt_and_keeps_a_possessive():
    expected = Task.of(
        "Min-jun's sister works at a hotel.", ["Min-jun has a sister."], "Who is Min-jun?"
    )
    assert names.swapped(TASK, {"anna": ("min", "jun")}) == expected


def test_the_two_sides_of_a_lesson_differ_only_in_their_names():
    familiar = {word for own in load_names("familiar").values() for (word,) in own}
    found = list(lessons([Example(TASK)], 300, random.Random(0)))
    for task, model, counterparts in found:
        assert len(counterparts) == len(task.answer) + 1
        assert sorted(set(counterparts)) == list(range(len(model.answer) + 1))
        for word, at in zip(task.answer, counterparts, strict=False):
            assert word == model.answer[at] or model.answer[at].removesuffix("'s") in familiar
        assert all(word == word.lower() for word in (*task.answer, *model.answer))
    kinds = Counter((one.task == one.model, one.task == TASK) for one in found)
    assert kinds[True, True] == 300 * even_names.SHARES["unchanged"]
    assert kinds[True, False] > 30, "misspelt answers hold the network still"
    assert any(len(one.task.answer) > len(one.model.answer) for one in found)


def test_a_misspelt_name_differs_from_the_keys_in_one_word_and_is_read_as_before():
    task = Task.of("Anna sings.", ["Anna sings."])
    found = list(lessons([Example(task)], 200, random.Random(0)))
    for lesson in found[-round(200 * even_names.SHARES["misspelt name"]) :]:
        assert lesson.task == lesson.model
        words = zip(lesson.task.answer, lesson.task.references[0], strict=True)
        ((written, meant),) = [pair for pair in words if pair[0] != pair[1]]
        assert meant != "sings"
        assert OSA.distance(written, meant) == 1


def reading(meaning=0.0, fault=0.0, change=(0.0, 0.0)):
    sentence = [torch.tensor([meaning]), *[torch.zeros(1)] * 3]
    return Outputs(*sentence, torch.tensor([fault]), torch.tensor([change]), torch.zeros(1, 2))


@pytest.mark.parametrize(
    ("got", "wanted", "expected"),
    [
        (reading(), reading(), 0),
        (reading(meaning=3.0), reading(), 2.5),
        (reading(fault=-9.0), reading(fault=-6.0), 0),
        (reading(fault=-2.0), reading(fault=-8.0), 0.4 * 2.5),
        # Half the divergence of (0.5, 0.5) from (0.75, 0.25).
        (reading(change=(1.098612, 0.0)), reading(), 0.0719205),
    ],
)
def test_the_loss_by_hand(got, wanted, expected):
    assert imitation_loss(got, wanted).item() == pytest.approx(expected, abs=1e-6)


@pytest.mark.slow
def test_teaching_draws_a_reading_towards_its_model():
    task, model = (Task.of(f"My aunt {word} sings.", ["She sings."]) for word in ("of", "Anna"))
    network, encode = load_network(Trained.at(SHIPPED)), load_encoder()
    questions = [(one, one.references[0]) for one in (task, model)]
    before, wanted = read_in_torch(network, encode, questions)
    teach(network, [Lesson(task, model, (0, 1, 2, 3, 4))] * 120, encode, (3e-4, 3e-4), seed=0)
    after, _ = read_in_torch(network, encode, questions)
    assert abs(after.grammar - wanted.grammar) < abs(before.grammar - wanted.grammar) / 2
