"""One quiz, as five programs export it."""

import csv
import json
from pathlib import Path

import pytest

from answerlab import InputError, Result
from answerlab.sheets.formats import write_sheet
from answerlab.sheets.marks import read_marks
from answerlab.sheets.overview import overview
from answerlab.sheets.results import result_columns

EXPORTS = Path(__file__).parent / "cases" / "exports"
KEY = EXPORTS / "key.csv"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))
_, *KEY_ROWS = csv.reader(KEY.read_text("utf-8").splitlines())
REFERENCES = {question: tuple(references.split("|")) for question, references in KEY_ROWS}
TWELVE = sorted((row["pupil"], REFERENCES[row["question"]], row["answer"]) for row in EXPECTED)
SHARES = [1, 1, 1, 0, 1, 0, 1, 0.5, 0, 0, 0, 1]  # In the order of EXPECTED.
LAYOUTS = {
    "moodle_responses_full.csv": "Moodle",
    "moodle_responses_only.csv": "Moodle",
    "canvas_student_analysis.csv": "Canvas",
    "canvas_student_analysis_multiline.csv": "Canvas",
    "blackboard_by_user.csv": "Blackboard",
    "google_forms_quiz.csv": "Google",
    "google_forms_quiz.csv.zip": "Google",
    "google_forms_same_title.csv": "Google",
    "microsoft_forms_quiz.xlsx": "Microsoft",
}
BY_ORDER = ("moodle_responses_only.csv", "google_forms_same_title.csv")
MOODLE = "Surname,First name,State,Question 1,Response 1,Question 2,Response 2\n"
SMALL_KEY = "question,references\nGreet me.,Hi.\nLeave.,Bye.\n"


def found(answers):
    return sorted((e.student, e.question.references, e.answer) for e in answers.usable)


def key_with(heading, cells, order=(0, 1, 2)):
    return f"{heading},references\n" + "".join(f'{cells[n]},"{KEY_ROWS[n][1]}"\n' for n in order)


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_export_gives_the_same_pupils_and_answers(read, name):
    answers = read(EXPORTS / name, KEY)
    assert found(answers) == TWELVE and len(answers.entries) == 12
    assert [question.prompt for question in answers.questions] == list(REFERENCES)
    assert ["by order" in warning for warning in answers.warnings] == [True] * (name in BY_ORDER)
    assert LAYOUTS[name] in overview(answers)
    assert "4 pupils, 3 questions, 12 answers" in overview(answers)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_key_with_only_numbers_serves_every_export(read, name):
    assert found(read(EXPORTS / name, key_with("question", "123", order=(2, 0, 1)))) == TWELVE


@pytest.mark.parametrize("name", [name for name in LAYOUTS if LAYOUTS[name] != "Moodle"])
def test_marks_are_shares_of_each_questions_points(read, name):
    answers = read(EXPORTS / name, KEY)
    marks = read_marks(answers)
    assert [entry.points for entry in answers.entries] == [1, 2, 1] * 4
    shares = {entry.answer: share for entry, share in marks.values.items()}
    assert marks.are_shares and [shares[row["answer"]] for row in EXPECTED] == SHARES


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_scored_export_reads_as_it_did_before(read, tmp_path, name, suffix):
    answers = read(EXPORTS / name, KEY)
    results = dict.fromkeys(answers.usable, Result(1, "correct", "Hi.", 1, 1, "Good.", False))
    addition, renamed = result_columns(answers, results, calibrated=False, structured=False)
    write_sheet(answers.sheet, addition, path := tmp_path / f"out{suffix}")
    assert read(path, KEY).entries == answers.entries and not renamed


def test_moodle_needs_no_key_if_it_holds_the_right_answers(read):
    answers = read(EXPORTS / "moodle_responses_full.csv")
    assert found(answers) == [(pupil, references[:1], given) for pupil, references, given in TWELVE]
    assert [question.prompt for question in answers.questions] == list(REFERENCES)
    with pytest.raises(InputError, match="Moodle.*'right answer' ticked"):
        read(EXPORTS / "moodle_responses_only.csv")


def test_naming_one_column_of_a_form_scores_only_that_and_says_so(read):
    answers = read(EXPORTS / "moodle_responses_full.csv", columns={"answer": ["Response 2"]})
    assert [q.references for q in answers.questions] == [("We watched a film yesterday.",)]
    assert '--column answer="Response #"' in answers.warnings[0]


def test_the_advice_for_an_export_in_another_language_works(read):
    content = "Vorname,Nachname,Frage 1,Antwort 1,Richtig 1,Frage 2,Antwort 2,Richtig 2\n"
    content += "Pupil,A,Greet me.,Yo,Hi.,Leave.,Ciao,Bye.\n"
    with pytest.raises(InputError, match="write # for the number.*'Frage #', 'Antwort #'"):
        read(content)
    columns = {"answer": ["Antwort #"], "references": ["Richtig #"], "prompt": ["Frage #"]}
    for answers in (read(content, columns=columns), read(content, SMALL_KEY, columns=columns)):
        assert found(answers) == [("Pupil A", ("Bye.",), "Ciao"), ("Pupil A", ("Hi.",), "Yo")]
        assert answers.warnings == []


def test_shuffled_questions_are_followed_row_by_row(read):
    rows = "A,P,Finished,Greet me.,Yo,Leave.,-\nB,P,Finished,Leave.,Ciao,Count.,One\n"
    answers = read(MOODLE + rows, SMALL_KEY)
    assert found(answers) == [
        ("P A", ("Bye.",), ""),
        ("P A", ("Hi.",), "Yo"),
        ("P B", ("Bye.",), "Ciao"),
    ]
    assert answers.entries[-1].status == "unknown_question"


@pytest.mark.parametrize("n", [" 1", ""])  # Its two downloads: by user, and by question and user.
def test_blackboards_markup_is_no_part_of_an_answer(read, n):
    names = ("Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score")
    rows = [
        ",".join(["Username", *(name + n for name in names)]),
        "a,Question ID 1,<p>Greet me.</p>,<p>Hi <b>T</b>om&nbsp;&amp; Ann</p><p>Yo</p>,2,0,1.5",
        "b,Question ID 1,<p>Greet me.</p>,<Unanswered>,2,0,",
    ]
    answers = read("\n".join(rows), SMALL_KEY)
    assert found(answers) == [("a", ("Hi.",), "Hi Tom & Ann Yo"), ("b", ("Hi.",), "")]
    assert list(read_marks(answers).values.values()) == [1.5, 0]


def test_canvas_ids_link_a_key_but_are_not_taken_for_its_numbers(read):
    by_id = key_with("id", ("4821", "4822", "4823"), order=(1, 2, 0))
    answers = read(EXPORTS / "canvas_student_analysis.csv", by_id)
    assert found(answers) == TWELVE and answers.warnings == []
    content = "name,section_id,2: Greet me.,1.0,3: Leave.,2.0\nP,1,Yo,1,Ciao,2\n"
    answers = read(content, "question,references\n1,Hi.\n2,Bye.\n")
    assert found(answers) == [("P", ("Bye.",), "Ciao"), ("P", ("Hi.",), "Yo")]


def test_order_is_not_trusted_against_the_evidence(read):
    shuffled = key_with("question", ("Bus.", "Film.", "Rain."), order=(1, 0, 2))
    with pytest.raises(InputError, match="'Response 1'.*'Film.'.*answers fit 'Bus.'"):
        read(EXPORTS / "moodle_responses_only.csv", shuffled)
    another_quiz = key_with("question", ("Say a thing.", "Say another.", "Say a third."))
    with pytest.raises(InputError, match="None of the key's 3 questions"):
        read(EXPORTS / "google_forms_quiz.csv", another_quiz)
    with pytest.raises(InputError, match="None of the key's 2 questions is among the 3"):
        read(EXPORTS / "moodle_responses_only.csv", SMALL_KEY)


def test_a_question_that_the_key_lacks_is_named(read):
    answers = read(EXPORTS / "google_forms_quiz.csv", KEY.read_text("utf-8").rpartition('\n"')[0])
    (warning,) = answers.warnings
    assert len(answers.entries) == 8 and "Not in the key" in warning and "Wenn es" in warning


def test_two_questions_with_one_title_are_never_pooled(read):
    content = "Name,Say it.,Say it.\nP,Yo,Ciao\n"
    with pytest.raises(InputError, match="several questions called 'Say it.'.*column 'number'"):
        read(content, "question,references\nSay it.,Hi.\nSay it.,Bye.\n")
    answers = read(content, "number,question,references\n1,Say it.,Hi.\n2,Say it.,Bye.\n")
    assert found(answers) == [("P", ("Bye.",), "Ciao"), ("P", ("Hi.",), "Yo")]


def test_the_key_gives_the_points_that_an_export_hides(read):
    content = "Greet me.,Points - Greet me.,Leave.,Points - Leave.\nYo,1,Ciao,1\n"
    key = "question,references,points\nGreet me.,Hi.,1\nLeave.,Bye.,{}\n"
    assert list(read_marks(read(content, key.format("4 pts"))).values.values()) == [1, 0.25]
    assert "highest awarded" in overview(read(content, SMALL_KEY))
    assert "'a lot' is no number of points" in read(content, key.format("a lot")).warnings[0]
    with pytest.raises(InputError, match="the mark 1 is more than the 0.5"):
        read_marks(read(content, key.format("0.5")))


def test_a_teachers_own_marks_win_and_keep_their_scale(read):
    header = "Greet me.,Greet me. [Score],Leave.,Leave. [Score],Greet me. mark,Leave. mark\n"
    marks = read_marks(read(header + "Yo,0 / 1,Ciao,-- / 2,7,9\n", SMALL_KEY))
    assert (list(marks.values.values()), marks.are_shares) == ([7, 9], False)


def test_many_missing_questions_give_a_few_warnings(read):
    key = SMALL_KEY + "".join(f"Count to {number}.,One.\n" for number in range(2000))
    warnings = read("Name,Greet me.,Leave.\nP,Yo,Ciao\n", key).warnings
    assert len(warnings) == 6 and "1,995 more" in warnings[-1]


def test_a_row_of_totals_is_neither_a_pupil_nor_the_highest_mark(read):
    header = "Start time,Name,Greet me.,Points - Greet me.,Leave.,Points - Leave.\n"
    answers = read(header + "9:00,A,Yo,1,Ciao,2\n9:05,B,Hi,1,Bye,2\nTotal,,,2,,4\n", SMALL_KEY)
    assert [entry.points for entry in answers.entries] == [1, 2] * 2


def test_columns_that_a_teacher_has_moved_or_deleted(read):
    expected = [("P", ("Bye.",), "Ciao"), ("P", ("Hi.",), "Yo")]
    assert found(read("Name,State,Response 2,Response 1\nP,,Ciao,Yo\n", SMALL_KEY)) == expected
    assert found(read("name,sis_id,7: Greet me.,8: Leave.\nP,,Yo,Ciao\n", SMALL_KEY)) == expected


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("canvas_student_analysis.csv", ',2.0,"4823', ',two,"4823'),
        ("google_forms_quiz.csv", "gesehen. [Score]", "gesehen. [Sc"),
    ],
)
def test_a_changed_heading_of_points_is_pointed_out(read, name, old, new):
    answers = read((EXPORTS / name).read_text("utf-8").replace(old, new), KEY)
    for (warning,) in (answers.warnings, read_marks(answers).warnings):
        assert "found for 'Translate into English: Wir haben" in warning


def test_an_export_with_no_points_says_so(read):
    assert "each question is worth 1" in overview(read(EXPORTS / "moodle_responses_full.csv"))
