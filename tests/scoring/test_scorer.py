"""The shipped model, on clear cases that any good fit passes."""

import pytest

from answerlab import Scorer
from answerlab.corpora.written import load_cases
from answerlab.scoring.result import corrected_text

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "file, least", [("answers.jsonl", 0.94), ("reported.jsonl", 0.9), ("classroom.jsonl", 0.92)]
)
def test_the_share_of_the_cases(scorer, file, least):
    cases, missed = load_cases().query("file == @file"), []
    columns = (cases[name] for name in ("answer", "references", "prompt"))
    results = scorer.score_batch(*columns, required=cases["required"], form=cases["form"])
    for answer, expect, result in zip(cases["answer"], cases["expect"], results, strict=True):
        special = {"full": result.score == 1, "not_correct": result.verdict != "correct"}
        if not special.get(expect, result.verdict == expect):
            missed.append(f"{answer} is {result.verdict}, not {expect}")
    assert 1 - len(missed) / len(cases) >= least, "\n".join(missed)


@pytest.mark.parametrize(
    "answer, reference, verdict",
    [
        ("The shop shuts at noon.", "The shop closes at noon.", "correct"),
        ("Tomorrow we fly to Rome.", "We fly to Rome tomorrow.", "correct"),
        ("The shop does not close at noon.", "The shop closes at noon.", "wrong"),
        ("We fly to Rome on Friday.", "We fly to Rome on Monday.", "wrong"),
        ("I need 40 chairs.", "I need 14 chairs.", "wrong"),
        ("The mouse chased the fox.", "The fox chased the mouse.", "wrong"),
        ("Mein Bruder spielt Tennis.", "My brother plays tennis.", "wrong"),
    ],
)
def test_meaning(scorer, answer, reference, verdict):
    assert scorer.score(answer, [reference]).verdict == verdict


@pytest.mark.parametrize(
    "answer, reference, kind, mended",
    [
        ("Our cat sleep all day.", "Our cat sleeps all day.", "agreement", None),
        ("I buyed a lamp.", "I bought a lamp.", "verb form", None),
        ("You should to rest.", "Get some rest.", "verb form", "You should rest."),
        ("We booked three room.", "We booked three rooms.", "plural", None),
        ("He drives very careful.", "He drives very carefully.", "word form", None),
        ("We need  new fridge.", "We need a new fridge.", "article", None),
        ("She's good in chess.", "She is good at chess.", "preposition", "She's good at chess."),
        ("Please call I tonight.", "Please call me tonight.", "pronoun", None),
        ("I did a big mistake.", "I made a big mistake.", "word choice", None),
        ("I like very much jazz.", "I like jazz very much.", "word order", None),
        ("My uncle very tall.", "My uncle is very tall.", "missing word", None),
        ("The tea is is cold.", "The tea is cold.", "extra word", None),
        ("THE SOUP IS DELICOUS", "The soup tastes delicious.", "spelling", "THE SOUP IS DELICIOUS"),
    ],
)
def test_each_kind_of_mistake_is_found_and_mended(scorer, answer, reference, kind, mended):
    result = scorer.score(answer, [reference])
    assert (result.verdict, [m.kind for m in result.mistakes]) == ("language_error", [kind])
    corrected = corrected_text(answer, result.mistakes)
    assert corrected.split() == (mended or reference).split()
    assert scorer.score(corrected, [reference]).score > result.score


@pytest.mark.parametrize("name", ["Emily", "Meiling", "Ondřej", "Chiamaka", "oluwaseun"])
def test_a_name_of_any_origin_passes_but_excuses_nothing(scorer, name):
    endings = ["took the bus to school.", "took the bus to scool.", "walked to school."]
    answers = [f"My friend {name} {ending}" for ending in endings]
    results = scorer.score_batch(answers, [["My friend went to school by bus."]] * 3)
    assert [result.verdict for result in results] == ["correct", "language_error", "wrong"]


def test_a_slip_in_the_keys_name_is_no_other_place(scorer):
    results = scorer.score_batch(
        ["I live in Lodnon.", "I live in Kaduna."], [["I live in London."]] * 2
    )
    assert [result.verdict for result in results] == ["language_error", "wrong"]


def test_a_mistake_neither_loses_a_right_meaning_nor_saves_a_wrong_one(scorer):
    answers = ["We waited at the harbur.", "We waited at the airport.", "We waited at a airport."]
    results = scorer.score_batch(answers, [["We waited at the harbour."]] * 3)
    assert [result.verdict for result in results] == ["language_error", "wrong", "wrong"]


def test_a_missing_verb_is_not_passed(scorer):
    assert scorer.score("She by bus.", ["She goes by bus."]).verdict != "correct"


def test_a_strict_form_fails_another_voice_and_passes_other_words(scorer):
    question = ["The window was broken by the boy."], "Say in the passive what the boy did."
    active, passive = "The boy broke the window.", "The window was smashed by the boy."
    assert scorer.score(active, question[0]).verdict == "correct"
    assert scorer.score(active, *question, form="strict").verdict == "wrong"
    assert scorer.score(passive, *question, form="strict").verdict == "correct"


def test_a_quoted_answer_passes_with_a_flag_but_the_pasted_prompt_does_not(scorer):
    prompt, references = "Say politely: Could I open the window?", ["May I open the window?"]
    quoted = scorer.score("Could I open the window?", references, prompt)
    assert (quoted.verdict, quoted.needs_review) == ("correct", True)
    assert scorer.score(prompt, references, prompt).verdict != "correct"


@pytest.mark.parametrize(
    "answer, reference, verdict",
    [
        pytest.param(
            *("The soup is delicous.", "The soup tastes great.", "language_error"),
            marks=pytest.mark.xfail(reason="A known fault, named in the model card", strict=True),
        ),
        ("Say politely: Could I open the window?", "May I open the window?", "wrong"),
        ("dog " * 248, "cat " * 248, "wrong"),
    ],
    ids=["a misspelt synonym", "a pasted prompt", "a long text"],
)
def test_input_that_is_far_from_a_tidy_sentence(scorer, answer, reference, verdict):
    prompt = answer if answer.startswith("Say") else ""
    assert scorer.score(answer, [reference], prompt).verdict == verdict


def test_speech_may_stumble_but_not_change_a_detail():
    answers = ["um can i have a a tic ticket to york", "can i have a ticket to leeds"]
    results = Scorer(spoken=True).score_batch(answers, [["i would like a ticket to york"]] * 2)
    assert [result.verdict == "wrong" for result in results] == [False, True]


def test_form_does_not_change_the_mark_of_a_paraphrase(scorer):
    answers = ["I've got two grey cats.", "  i have got 2 GRAY cats", "I’ve got two gray cats!"]
    references = [["I own two grey cats."], ["I own two grey cats."], ["i own 2 gray cats"]]
    assert len({result.score for result in scorer.score_batch(answers, references)}) == 1


def test_odd_text_is_wrong(scorer):
    answers = [
        "=1+1",
        "<mask> [SEP] </s>",
        "我喜欢猫",
        "a",
        "🙂 ok_ok",
        "x" * 150,
        "\0hi\ud800",
        "' 's",
    ]
    results = scorer.score_batch(answers, [["Can I have the bill, please?"]] * len(answers))
    assert {result.verdict for result in results} == {"wrong"}


def test_the_longest_texts_are_read_and_longer_ones_are_not_cut(scorer):
    longest = scorer.score("dog " * 248, ["cat " * 248])
    assert longest.verdict != "too_long" and longest.needs_review
    assert scorer.score("dog " * 251, ["cat"]).verdict == "too_long"


def test_references_that_contradict_each_other_are_found(scorer):
    key = [["The door is open.", "The door is not open."], ["I am tired.", "I feel sleepy."], "Hi"]
    found = [[("The door is not open.", "The door is open.")], [], []]
    assert scorer.contradictions(key) == found
    assert Scorer(method="baseline").contradictions(key) == [[], [], []]
