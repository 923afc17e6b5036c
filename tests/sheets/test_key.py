"""Keys, forms, and warnings about references."""

from types import SimpleNamespace

import pytest

from answerlab import InputError
from answerlab.paths import project_data
from answerlab.sheets.key import Question
from answerlab.sheets.key_checks import check_contradictions, check_references
from answerlab.sheets.marks import read_marks

EXAMPLES = project_data() / "examples"
KEY = "No,Question,Answer\n01,Greet me.,Hi.\n01,,Hello.\n2,What’s this?,A pen.\n"


def test_the_example_form_and_key_hold_the_example_class(read):
    def contents(answers):
        return {(entry.student, entry.question, entry.answer) for entry in answers.entries}

    rows, form = read(EXAMPLES / "class.csv"), read(EXAMPLES / "form.csv", EXAMPLES / "key.csv")
    assert len(contents(rows)) == 30 and contents(rows) == contents(form)
    assert rows.warnings == form.warnings == check_references(rows.questions) == []


def test_a_key_is_joined_by_id_or_by_wording(read):
    answers = read("question,answer\n1,a\n WHAT'S  THIS ,b\n3,c\n", KEY)
    assert [(e.question.prompt, e.question.references, e.status) for e in answers.entries] == [
        ("Greet me.", ("Hi.", "Hello."), "scored"),
        ("What’s this?", ("A pen.",), "scored"),
        ("", (), "unknown_question"),
    ]


def test_numbers_in_a_row_are_not_taken_for_question_headings(read):
    key = "question,references\n" + "".join(f"{number},Hi.\n" for number in range(9))
    (entry,) = read(
        "id,class,seat,age,question,prompt,answer\n1,2,3,7,4,Greet me.,Yo\n", key
    ).entries
    assert (entry.answer, entry.question.name, entry.question.prompt) == ("Yo", "4", "Greet me.")


@pytest.mark.parametrize(
    "header",
    [
        "ID,Name,Total points,1. Greet me.,Points - 1. Greet me.,Feedback - 1. Greet me.",
        "Timestamp,Name,Total score,Greet me.,Greet me. [Score],Greet me. [Feedback]",
    ],
)
def test_quiz_exports_with_their_points(read, header):
    answers = read(f"{header},What is this?\n1,P1,9,Hey,0.50 / 1,Good,A pen\n", KEY)
    marks = read_marks(answers).values
    assert [(entry.student, entry.answer, mark) for entry, mark in marks.items()] == [
        ("P1", "Hey", 0.5)
    ]
    assert "no column for the question" in answers.warnings[0]
    assert "If it is 'What is this?'" in answers.warnings[0]


def test_a_row_of_answers_is_not_taken_for_a_forms_header(read):
    content = "Otázka,Odpověď\n1,a\n2,b\n1,c\n"
    with pytest.raises(InputError, match="--column question="):
        read(content, KEY)
    named = read(content, KEY, columns={"question": ["Otázka"], "answer": ["Odpověď"]})
    assert [entry.answer for entry in named.usable] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("question,references\n1,Hi, Tom\n", "key.csv, line 2: there are more cells"),
        ("question,prompt,references\n1,Greet.,Hi.\n1,Leave.,Bye.\n", "line 3.*line 2.*different"),
        ("question,notes\n1,Hi.\n", "key.csv has no column for the references"),
        ("question,references\n1,\n", "no references"),
        ("question,answer\n1,Hi\n", "same table"),
    ],
)
def test_a_key_that_cannot_be_used(read, key, message):
    with pytest.raises(InputError, match=message):
        read("question,answer\n1,Hi\n", key)


@pytest.mark.parametrize(
    ("references", "message"),
    [
        (("I am here.", "i'm here"), "only repeats 'I am here.'"),
        (("I <b>am</b> here.",), "HTML"),
        (("I am (right) here.",), "brackets"),
        (("He/she is here.",), "slash"),
        (("My name is ...",), "gap"),
        (("Hi.\nHello.",), "several lines"),
    ],
)
def test_faulty_references_are_reported_once(references, message):
    (warning,) = check_references([Question(n, "", references, "key.csv, line 2") for n in "12"])
    assert warning.startswith("key.csv, line 2") and message in warning


def test_ordinary_references_raise_no_warning():
    references = ("Add 1/2 a cup.", "It costs £5; that is cheap.", "N/A", "Tom & I are 3 < 4.")
    assert check_references([Question("1", "", references)]) == []


def test_contradictions_are_reported_at_their_question():
    scorer = SimpleNamespace(
        contradictions=lambda lists: [[r] if "No." in r else [] for r in lists]
    )
    lists = [("Hi.",), ("Hi.", "Hello."), ("Yes.", "No.")]
    questions = [Question("", "", listed, f"line {n}") for n, listed in enumerate(lists, 2)]
    (warning,) = check_contradictions(questions, scorer)
    assert warning.startswith("line 4: the references 'Yes.' and 'No.'")


def test_the_keys_unread_columns_are_named(read):
    key = "question,Answer,Accepted answers,Weight,Empty\n1,Hi.,Yo.,2,\n"
    (note,) = read("question,answer\n1,Hi\n", key).notes
    assert "not reading 'Answer', 'Weight'." in note
    answers = read("question,answer\n1,Hi\n", "No,Answer,Other correct answers,Pts\n1,Hi.,Yo.,2\n")
    (entry,) = answers.entries
    assert (entry.question.references, entry.points, answers.notes) == (("Hi.", "Yo."), 2, [])


@pytest.mark.parametrize(("asked", "other"), [("Greet me.", "Say goodbye."), ("1", "7")])
def test_a_forms_question_that_the_key_lacks_is_named(read, asked, other):
    header = f"Timestamp,Class,What is your name?,{asked},{asked} mark,{other},What's this?"
    (warning,) = read(f"{header}\n9:00,7B,Ann,Yo,1,Bye,A pen\n", KEY).warnings
    assert warning == f"Not in the key, so not scored: {other!r}."


def test_points_on_one_row_hold_for_the_question(read):
    rows = "question,references,answer,max points\n1,Hi.,a,\n1,Hi.,b,2\n"
    answers = read(rows)
    assert [entry.points for entry in answers.entries] == [2, 2] and answers.warnings == []
    gap, clash = read(rows + "1,Hi.,c,3\n2,Bye.,d,\n").warnings
    assert "No points were found for '2'" in gap and "line 4: a question is worth other" in clash
    with pytest.raises(InputError, match="line 3 and .*line 2 give different points"):
        read("question,answer\n1,Hi\n", "question,references,points\n1,Hi.,2\n1,Yo.,3\n")
