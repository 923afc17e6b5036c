"""Who the pupils are, and which rows are none."""

from pathlib import Path

import pytest

from answerlab import InputError
from answerlab.sheets.marks import read_marks
from answerlab.sheets.overview import overview

WORKBOOKS = Path(__file__).parent / "cases" / "workbooks"
KEY = "question,references\n1,Hi.\n2,Bye.\n"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Last name,First Name", "Lee,Ann"),
        ("Name,Surname", "Ann,Lee"),
        ("Name,Vorname", "Lee,Ann"),
        ("Name,First name", "Ann Lee,Ann"),
        ("Name,Name", "Ann,Lee"),
        ("Username,What is your name?", "al@example.org,Ann Lee"),
        ("ID,Email,Name,Name2", "1,anonymous,,Ann Lee"),
        ("Your full name (in capitals)", "Ann Lee"),
        ("What's your first name?,Your surname", "Ann,Lee"),
        ("Name,Name2", "Ann Lee,annie"),
        ("What is your name?,What is your name? [Score]", "Ann Lee,-- / 0"),
        ("Email,Tell me your name,Points - Tell me your name", "Ann Lee,,0"),
        ("Please tell me your name.", "Ann Lee"),
    ],
)
def test_names_are_found_however_they_were_asked_for(read, headings, cells):
    answers = read(f"{headings},1,2\n{cells},Hi,Bye\n", KEY)
    assert answers.entries[0].student == "Ann Lee" and answers.warnings == []


def test_a_question_of_the_key_is_no_source_of_names(read):
    key = "question,references\nWhat is your name?,My name is Tom.\n"
    answers = read("Who,Class,What is your name?\nAnn,7B,I am Tom.\n", key)
    assert answers.entries[0].student == "" and "--column student=" in answers.warnings[0]
    named = read(answers.sheet.path, key, columns={"student": ["Who", "Class"]})
    assert named.entries[0].student == "Ann 7B" and named.warnings == []


def test_namesakes_are_two_pupils_and_a_second_attempt_is_one(read):
    rows = "Ann,a@example.org,Hi,Bye\n" * 2 + "Ann,b@example.org,Hi,Bye\n"
    assert "2 pupils, 2 questions, 6 answers" in overview(read(f"Name,Email,1,2\n{rows}", KEY))


def test_a_second_header_with_the_wording_is_no_pupil(read):
    answers = read(WORKBOOKS / "form_two_headers.csv", WORKBOOKS / "form_two_headers_key.csv")
    assert [entry.student for entry in answers.entries] == ["P1", "P1"]
    assert "line 2" in answers.notes[0] and answers.warnings == []


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Name,Greet me.,Leave.\n", ""),
        (",Open-Ended Response,Open-Ended Response\n", ""),
        ('Name,Greet me.,Leave.\n"{""ImportId"":""a""}","{""ImportId"":""b""}",\n', ""),
        ("Points possible,1,2.5\n", ""),
        ("", "Exported on 3 May\n"),
        ("", "Class average,0.5,#DIV/0!\nTotal,,\n"),
    ],
)
def test_rows_that_describe_the_table_are_left_out(read, above, below):
    answers = read(f"Name,1,2\n{above}P1,Hi,Bye\n{below}", KEY)
    assert [entry.student for entry in answers.entries] == ["P1", "P1"]


@pytest.mark.parametrize(
    ("row", "status"),
    [
        (",Greet me.,Say that you are leaving.", "no_name"),
        (",Hi!,I must go.", "scored"),
        ("Max,1,2", "scored"),
        ("Sum,Hi,Bye", "scored"),
        ("Absent,,", "scored"),
    ],
)
def test_a_first_row_that_may_be_a_pupil_is_never_dropped(read, row, status):
    answers = read(f"Name,1,2\n{row}\nP2,Hi,Bye\n", KEY)
    assert [entry.status for entry in answers.entries] == [status] * 2 + ["scored"] * 2


def test_questions_above_their_answer_and_mark_columns(read):
    answers = read("Name,1,,2,\n,Answer,Mark,Answer,Mark\nP1,Yo,3,Ciao,4\n", KEY)
    marks = read_marks(answers).values
    assert [(e.student, e.question.name, e.answer, mark) for e, mark in marks.items()] == [
        ("P1", "1", "Yo", 3),
        ("P1", "2", "Ciao", 4),
    ]


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("prompt,references,answer\nGreet me.,Hi.,Greet me.\nLeave.,Bye.,Bye\n", None),
        ("name,references,answer\n,Hi.,Answer\nP2,Bye.,Bye\n", None),
        ('{"name": "name", "references": "Hi.", "answer": ""}\n' * 2, None),
        ("Time,Greet me.\n9:00,Greet me.\n9:01,Hi\n", "question,references\nGreet me.,Hi.\n"),
    ],
)
def test_a_first_answer_that_repeats_the_task_is_still_scored(read, content, key):
    assert [entry.status for entry in read(content, key).entries] == ["scored"] * 2


def test_a_table_pasted_below_must_have_the_same_columns(read):
    answers = read("Name,1,2\nAnn,2,1\n\nNAME ,1,2\nBen,Hi,Bye\n", KEY)
    assert [entry.student for entry in answers.entries] == ["Ann", "Ann", "Ben", "Ben"]
    with pytest.raises(InputError, match="line 3 starts another table"):
        read("Name,1,2\nAnn,Hi,Bye\nName,2,1\nBen,Bye,Hi\n", KEY)


def test_a_name_is_the_same_however_its_accents_are_stored(read):
    assert "1 pupil," in overview(read("name,question,answer\nZoë,1,Hi\nZoe\u0308,2,Bye\n", KEY))
