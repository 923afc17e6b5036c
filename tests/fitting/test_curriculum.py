"""What the fit may see, and what it may not."""

import random
import re

import pandas as pd
import pytest

from answerlab.corpora.spoken_call import split_of
from answerlab.corpora.written import load_cases, load_written
from answerlab.fitting import curriculum, stages
from answerlab.fitting.examples import Example
from answerlab.scoring.english.standard_form import word_texts
from answerlab.scoring.pairs import Task

pytestmark = pytest.mark.usefixtures("samples")
CASE = "She has a dog."


def example(answer, reference="So.", question="q", corrected=None):
    return Example(
        Task.of(answer, [reference]), question, 1, 1, corrected=word_texts(corrected or answer)
    )


def sentences(examples):
    return {words for e in examples for words in (e.task.answer, e.corrected, *e.task.references)}


def test_a_held_out_sentence_is_refused_in_any_form_and_any_role():
    dev, test = load_written("dev"), load_written("corrections_test").query("label == '~'")
    held = [
        CASE.upper(),
        "we eat at seven pm",
        dev["references"][0][0],
        test["corrections"].iloc[0][0],
    ]
    for text in held:
        roles = example(text), example("Hm", text), example("Hm", corrected=text)
        assert curriculum.allowed([*roles, example("Hm")]) == [example("Hm")]


def test_no_stage_sees_a_held_out_sentence_nor_the_first_a_marked_question(monkeypatch):
    """On a tenth of the written answers, with the cases planted among them and in the NLI pairs."""
    cases = load_cases().query("answer != ''")
    planted = cases.assign(
        question="planted", spoken=False, label="+", corrections=[[]] * len(cases)
    )
    train = pd.concat([load_written("train")[::10], planted])
    monkeypatch.setattr(
        curriculum, "load_written", lambda split: train if split == "train" else load_written(split)
    )
    monkeypatch.setattr(curriculum, "nli_examples", lambda: [example(CASE)] * 100)
    rng, marked = random.Random(0), curriculum.marked_examples()
    unmarked = list(curriculum.accepted_examples(rng))
    (first,) = curriculum.first_stage(1, rng)
    (last,) = curriculum.last_stage(marked, [*unmarked, *[example(CASE)] * 20], 1, rng)
    assert len(first) > 2000 and set(marked) < set(last)

    tables = cases, load_written("dev"), load_written("corrections_test")
    held = {
        word_texts(t) for table in tables for t in (*table["answer"], *table["references"].sum())
    }
    assert sentences(first + last) & held <= {()}
    questions = {e.question for e in marked}
    assert any(re.fullmatch(r"\w+_\d-\d+", name) for name in questions)  # Some written ones wait.
    assert questions.isdisjoint(e.question for e in first)
    assert {split_of(e.question) for e in unmarked} == {"train"}


def test_generators_start_from_the_corrected_answer_and_never_from_a_wrong_one():
    faulty = example("He go.", corrected="He goes.")
    wrong, unknown = (
        Example(faulty.task, meaning=0, corrected=("no",)),
        Example(faulty.task, meaning=1),
    )
    right = curriculum.right_answers([faulty, wrong, unknown])
    assert [e.task.answer for e in right] == [("he", "goes")]


def test_a_twin_has_the_other_english_and_the_same_meaning():
    task = Task.of("He go home.", ["He walks home."])
    mended = word_texts("He goes home.")
    (twin,) = curriculum.twins([Example(task, "q", 1, 0, corrected=mended)], random.Random(0))
    assert (twin.task.answer, twin.meaning, twin.grammar) == (mended, 1, 1)

    task = Task.of("He stays at the office.", ["He walks home."])
    wrong = Example(task, "q", 0, 1, corrected=task.answer)
    broken = curriculum.twins([wrong] * 20, random.Random(0))
    assert {(e.meaning, e.grammar, e.corrected) for e in broken} == {(0, 0, task.answer)}
    assert task.answer not in {e.task.answer for e in broken}


def test_a_mistake_says_little_of_the_meaning_once_the_twins_are_in():
    written = list(curriculum.from_written(load_written("train")[::10]))
    table = pd.DataFrame(map(vars, written + curriculum.twins(written, random.Random(0))))
    right = table.groupby("grammar")["meaning"].mean()
    assert right[0] == pytest.approx(right[1], abs=0.1)


def test_out_of_fold_evidence_comes_from_a_model_that_never_saw_the_question(monkeypatch):
    examples = [example(f"Answer {n}", question=f"q{n % 7}") for n in range(30)] * 2

    def fit_without(fold, held):
        return {e.question for e in stages.without(held, examples)}

    monkeypatch.setattr(stages, "evidence_of", lambda seen, unseen: [(e, seen) for e in unseen])
    evidence = stages.out_of_fold(examples, fit_without)
    assert [judged for judged, _ in evidence] == examples
    assert all(e.question not in seen and len(seen) >= 3 for e, seen in evidence)
