"""Points, totals and feedback."""

import re
from pathlib import Path

import openpyxl
import pytest

from answerlab import Calibration, Scorer
from answerlab.cli import main


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx"])
def test_open_answers_are_never_counted_as_nothing(teacher, name):
    assert teacher.score(f"class.csv -o scored.csv --marks {name} --report report.html") == 0
    rows = teacher.rows(name)
    assert list(rows[0])[-2:] == ["Travel? (out of 2)", "Greet me. (out of 1)"]
    assert [" ".join(map(str, row.values())) for row in rows] == [
        "Ann a@example.org 3 3 100 3 0 2 1",
        "Ben b@example.org open 3 open 1 1 1 open",
        "Cat c@example.org open 3 open 0 1 0 open",
        "Dan d@example.org open 3 open 0 2 open 0",
    ]
    totals = Path("report.html").read_text("utf-8").split("<h2")[2]
    assert "<b>3</b>" in totals and totals.count(">open<") == 3 and "1 so far, 1 open" in totals


def test_with_a_calibration_the_points_follow_the_score(teacher):
    line = (0.0, 1.0)
    Calibration("full", Scorer().models, False, 5, 1, line, line, 9, 3, 0, 0, ()).save("mine.json")
    teacher.score()
    teacher.types({"Howdy.": 0.5})
    assert teacher.score("class.csv -o scored.xlsx --calibration mine.json") == 0
    assert teacher.totals("scored.xlsx") == {"Ann": 2.8, "Ben": 1.3, "Cat": 0.7, "Dan": "open"}
    assert teacher.rows("scored.xlsx")[1]["Greet me.: suggested_mark"] == 3


def test_namesakes_second_attempts_and_missing_answers(teacher):
    Path("class.csv").write_text(
        "name,email,question,answer\n"
        "Ann,a@example.org,Greet me.,Hello.\nAnn,b@example.org,Greet me.,No.\n"
        "ann,a@example.org,Travel?,She go by bus.\nAnn,a@example.org,Greet me.,No.\n"
    )
    teacher.score("class.csv -o scored.xlsx --feedback pages")
    rows = [list(row.values()) for row in teacher.rows("scored.xlsx", "Mark book")]
    assert [(*row[:4], *row[-2:]) for row in rows] == [
        ("Ann", "a@example.org", 2, 3, 1, 1),
        ("Ann", "b@example.org", 0, 1, 0, None),
        ("Ann (line 5)", "a@example.org", 0, 1, 0, None),
    ]
    assert len(list(Path("pages").iterdir())) == 3


def test_the_mark_book_is_in_the_teachers_dialect_and_runs_nothing(teacher):
    Path("class.csv").write_text("Name;Travel?;Greet me.\n=1+1;=2+2;She go by bus.\n")
    teacher.score("class.csv -o scored.xlsx --marks marks.csv")
    assert (
        Path("marks.csv").read_text("utf-8-sig").splitlines()[1] == "'=1+1;0,5;3;16,7;0,5;0;0;0,5"
    )
    book = openpyxl.load_workbook("scored.xlsx")
    assert "f" not in {cell.data_type for sheet in book for row in sheet.rows for cell in row}


def test_each_pupils_page_shows_nobody_else(teacher):
    with open("class.csv", "a") as file:
        file.write("../<b>Eve</b>,,<script>,Hello.\n")
    teacher.score()
    teacher.types({"I like tea.": "Read the <i>question</i>."}, column="Your comment")
    assert teacher.score("class.csv -o scored.xlsx --feedback pages") == 0
    pages = {path.stem: path.read_text("utf-8") for path in Path("pages").iterdir()}
    ann, ben, cat, dan, eve = (
        pages.pop(f"Feedback for {name}") for name in ("Ann", "Ben", "Cat", "Dan", "b Eve b")
    )
    assert not pages and not re.search(r"Ann|Cat|Dan|Eve|[acd]@example|tea\.", ben)
    assert "<b>3 / 3</b>" in ann and "<del>go</del></mark> <ins>goes</ins>" in ben
    assert "yet to mark" in ben and "Not a greeting" not in ben and "1 more open" in ben
    assert "Read the &lt;i&gt;question" in cat and "No answer" in dan
    assert not re.search(r"<script|<b>Eve|src=|url\(|https?:", eve)


def test_one_file_holds_every_pupils_page(teacher):
    teacher.score("class.csv -o scored.csv --feedback pupils.html")
    tables = Path("pupils.html").read_text("utf-8").split("<table>")[1:]
    assert [re.findall("Ann|Ben|Cat|Dan", t) for t in tables] == [
        ["Ann"],
        ["Ben"],
        ["Cat"],
        ["Dan"],
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--marks marks.pdf", "must end in .csv or .xlsx"),
        ("--marks scored.csv", "same name"),
        ("--marks class.csv", "never overwritten"),
        ("--feedback pupils.pdf", "must end in .html"),
        ("--feedback absent/pages", "no folder absent"),
        ("--feedback pages", "no pupils' names"),
    ],
)
def test_outputs_are_checked_before_scoring(teacher, monkeypatch, capsys, flags, message):
    monkeypatch.delattr(Scorer, "score_batch")
    Path("class.csv").write_text("references,answer\nHello.,Hi.\n")
    assert main(f"score class.csv -o scored.csv {flags}".split()) == 2
    assert message in capsys.readouterr().err


def test_a_paper_that_a_misspelt_name_splits_is_pointed_out(teacher, capsys):
    rows = "Ann,Greet me.,Hello.\nAnne,Travel?,No.\nBen,Greet me.,No.\nBen,Travel?,No.\n"
    Path("class.csv").write_text(f"name,question,answer\n{rows}")
    assert teacher.score("class.csv -o scored.xlsx --report report.html") == 0
    assert "out of fewer points: 'Ann' (1), 'Anne' (1)." in capsys.readouterr().err
    assert "out of fewer points" in Path("report.html").read_text("utf-8")
