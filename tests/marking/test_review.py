"""The teacher's own marks: typed once, they last."""

from pathlib import Path

import openpyxl
import pytest

from answerlab.cli import main

MARKS = {"Howdy.": 1, "#NAME?": 1.5, "She goes by bus.": 0}
TOTALS = {"Ann": 1, "Ben": 2, "Cat": 1, "Dan": 1.5}


@pytest.fixture
def marked(teacher):
    teacher.score()
    teacher.types(MARKS)
    return teacher


def test_equal_answers_are_listed_once_and_open_ones_first(teacher):
    teacher.score()
    rows = teacher.rows("scored.xlsx", "Review")
    assert [(row["Answer"], row["Pupils"], row["Counts as"]) for row in rows[:3]] == [
        ("#NAME?", 1, "open"),
        ("Howdy.", 2, "open"),
        ("She goes by bus.", 1, 2),
    ]
    assert sum(row["Pupils"] for row in rows) == 8


def test_scoring_the_saved_workbook_honours_the_marks(marked, capsys):
    before = marked.rows("scored.xlsx")
    assert marked.score("scored.xlsx -o final.xlsx --report report.html") == 0
    ann, ben, _, dan = marked.rows("final.xlsx")
    assert marked.totals("final.xlsx") == TOTALS and list(ann) == list(before[0])
    assert openpyxl.load_workbook("final.xlsx").sheetnames == ["Answers", "Review", "Mark book"]
    fields = ("score", "verdict", "needs_review", "status")
    assert [ben[f"Greet me.: {f}"] for f in fields] == [1, "correct", False, "teacher_marked"]
    assert [dan[f"Travel?: {f}"] for f in fields] == [0.75, "partly_right", False, "teacher_marked"]
    assert (ann["Travel?: verdict"], ann["Travel?: reason"]) == ("wrong", "Marked by your teacher.")
    summary, warnings = capsys.readouterr()
    assert "Your own marks count for 4 answers" in summary and "are replaced" not in warnings

    assert marked.score("final.xlsx -o again.xlsx") == 0
    assert marked.rows("again.xlsx", "Review") == marked.rows("final.xlsx", "Review")


def test_marks_outlast_sorting_and_reach_a_late_pupil(marked):
    book = openpyxl.load_workbook("scored.xlsx")
    for sheet in (book["Answers"], book["Review"]):
        rows = list(sheet.values)[:0:-1]
        sheet.delete_rows(2, len(rows))
        for row in rows:
            sheet.append(row)
    book["Review"].title = "Done"
    book["Answers"].append(["Eve", None, "She walks.", " Howdy. "])
    book.save("scored.xlsx")
    assert marked.score("scored.xlsx -o final.xlsx") == 0
    assert marked.totals("final.xlsx") == TOTALS | {"Eve": 1}


def test_a_fresh_export_keeps_the_marks_of_the_output_that_it_replaces(marked):
    with open("class.csv", "a") as file:
        file.write("Eve,,She walks.,Howdy.\n")
    assert marked.score() == marked.score() == 0
    assert marked.totals("scored.xlsx") == TOTALS | {"Eve": 1}


def test_a_mark_can_be_changed_or_taken_back_but_not_lost(marked, capsys):
    again = "scored.xlsx -o final.xlsx"
    marked.score(again)
    marked.types({"Howdy.": None, "#NAME?": 2})
    assert marked.score(again) == 0
    assert marked.totals("final.xlsx") == {"Ann": 1, "Ben": "open", "Cat": "open", "Dan": 2}
    marked.types({"Howdy.": 0}, "final.xlsx")
    before = Path("final.xlsx").read_bytes()
    assert marked.score(again) == 2 and Path("final.xlsx").read_bytes() == before
    assert "final.xlsx, sheet 'Review', row 2 has a mark" in capsys.readouterr().err


def test_marks_that_fit_no_answer_are_kept_for_later(marked, capsys):
    original = Path("class.csv").read_text()
    Path("class.csv").write_text(original.replace("Howdy.", "Hello."))
    assert marked.score() == 0 and "No answer fits 1 mark" in capsys.readouterr().err
    Path("class.csv").write_text(original)
    assert marked.score() == 0 and marked.totals("scored.xlsx") == TOTALS


def test_a_mark_keeps_its_share_when_the_points_change(marked, capsys):
    Path("key.csv").write_text(Path("key.csv").read_text().replace("bus.,2", "bus.,4"))
    assert marked.score() == 0 and "now worth 4, not 2" in capsys.readouterr().err
    assert marked.totals("scored.xlsx")["Dan"] == 3


@pytest.mark.parametrize("mark", [2, -1, "good", "1/2", "50%"])
def test_a_mark_that_cannot_be_is_refused_with_its_row(teacher, capsys, mark):
    teacher.score()
    teacher.types({"Howdy.": mark})
    assert teacher.score() == 2
    assert f"row 3: your mark '{mark}' is not a number from 0 to 1" in capsys.readouterr().err


def test_awkward_answers_and_namesake_questions_keep_their_own_marks(teacher):
    given = ["007", "=1+1", "a\x01b_x000D_", '"two\nlines"', "2.50", ""]
    rows = [
        f"P{n},Translate.,{right},{a}" for n, a in enumerate(given) for right in ("Yes.", "No.")
    ]
    Path("class.csv").write_text("\n".join(["name,prompt,references,answer", *rows]))
    command = ["score", "class.csv", "-o", "scored.xlsx"]
    main(command)
    book = openpyxl.load_workbook("scored.xlsx")
    for question, _, mark, *_ in book["Review"].iter_rows(min_row=2):
        mark.value = "0,75" if question.value == "Translate. [Yes.]" else None
    book.save("scored.xlsx")
    assert main(["score", "scored.xlsx", "-o", "final.xlsx"]) == main(command) == 0
    for name in ("final.xlsx", "scored.xlsx"):
        assert list(teacher.totals(name).values()) == [0.75] * 6


def test_a_second_run_fills_the_same_columns_and_points_out_edits(teacher, capsys):
    teacher.score("class.csv -o once.csv")
    once = Path("once.csv").read_text("utf-8")
    Path("once.csv").write_text(once.replace("0.4,language_error", "1,language_error"), "utf-8")
    assert teacher.score("once.csv -o twice.csv") == 0
    assert Path("twice.csv").read_text("utf-8") == once
    assert "once.csv, line 3 are replaced" in capsys.readouterr().err


def test_a_teachers_own_sheet_called_review_is_left_alone(teacher):
    book = openpyxl.Workbook()
    for line in Path("class.csv").read_text().splitlines():
        book.active.append(line.split(","))
    book.create_sheet("Review").append(["Go over the tenses"])
    book.save("class.xlsx")
    assert teacher.score("class.xlsx -o scored.xlsx") == teacher.score("scored.xlsx -o b.xlsx") == 0
    book = openpyxl.load_workbook("b.xlsx")
    assert book["Review"]["A1"].value == "Go over the tenses" and len(book.sheetnames) == 4


@pytest.mark.parametrize(
    ("heading", "mark", "own", "left_out"),
    [
        ("Note", "", [], False),
        ("Travel? mark", "1", [0.5] * 2, False),
        ("Travel? mark", "7", [], True),
    ],
)
def test_the_marks_feed_a_calibration(teacher, monkeypatch, capsys, heading, mark, own, left_out):
    def record(marks, scale, **others):
        given.extend([sorted(marks), scale])
        raise KeyboardInterrupt

    header, *rows = Path("class.csv").read_text().splitlines()
    Path("class.csv").write_text("\n".join([f"{header},{heading}", *(f"{r},{mark}" for r in rows)]))
    teacher.score()
    teacher.types(MARKS)
    given = []
    monkeypatch.setattr("answerlab.cli.commands.calibrate", record)
    main(["calibrate", "scored.xlsx", "--key", "key.csv", "-o", "mine.json"])
    assert given == [[0, *own, 1, 1], (0, 1)]
    assert ("Only the review sheet's" in capsys.readouterr().err) == left_out


def retype(sheet, **cells):
    book = openpyxl.load_workbook("scored.xlsx")
    for place, value in cells.items():
        book[sheet][place] = value
    book.save("scored.xlsx")


def test_marks_outlast_retyped_headings_and_a_header_that_was_sorted_along(marked):
    retype("Review", C1="your mark ", G1="How many")
    retype("Mark book", A1="Name", H1="Q1")
    book = openpyxl.load_workbook("scored.xlsx")
    book["Review"].move_range("A1:J1", rows=20)
    book.save("scored.xlsx")
    assert marked.score("scored.xlsx -o final.xlsx") == marked.score() == 0
    assert marked.totals("final.xlsx") == marked.totals("scored.xlsx") == TOTALS
    assert len(openpyxl.load_workbook("final.xlsx").sheetnames) == 3


@pytest.mark.parametrize(
    ("sheet", "cells", "message"),
    [
        ("Review", {"C1": "My mark"}, "no column 'Your mark'"),
        ("Review", {"D1": "Max"}, "no column 'Out of'"),
        ("Review", {"J1": "Notes"}, "no column 'Your comment'"),
        ("Review", {"K1": "Your mark"}, "two columns 'Your mark'"),
        ("Review", {f"{column}1": None for column in "ABCDEFGHIJ"}, "lost its headings"),
        ("Review", {"C3": None, "F3": 1}, "row 3 has a mark under 'Counts as'"),
        ("Mark book", {"I3": 0}, "row 3 has been changed"),
        ("Mark book", {"H2": 1}, "row 2 has been changed"),
        ("Mark book", {"C3": 2}, "row 3 has been changed"),
    ],
)
def test_marks_that_cannot_be_read_stop_the_run(marked, capsys, sheet, cells, message):
    retype(sheet, **cells)
    before = Path("scored.xlsx").read_bytes()
    assert marked.score() == marked.score("scored.xlsx -o final.xlsx") == 2
    assert capsys.readouterr().err.count(message) == 2
    assert Path("scored.xlsx").read_bytes() == before


def test_an_output_with_a_password_is_not_replaced(teacher, capsys):
    Path("scored.xlsx").write_bytes(b"\xd0\xcf\x11\xe0 and so on")
    assert teacher.score() == 2 and "may hold marks of yours" in capsys.readouterr().err
