"""Text files as people really save them."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from answerlab import InputError
from answerlab.sheets import limits
from answerlab.sheets.marks import read_marks

CASES = Path(__file__).parent / "cases"
LIVE = ("Say where you live.", ("I live next door.", "I am your neighbour."))
BILL = ("Ask for the bill.", ("Can I have the bill, please?",))
FIVE = [
    ("Žofie", *LIVE, "I live next door.", 1),
    ("Tomáš", "How many pets do you have?", ("None", "I have no pets."), "None", 1),
    ("Lucie", "Say how she travels.", ("She goes by bus.",), "She go by bus.", 0.5),
    ("Marek", *BILL, "=1+1", 0),
    ("Šárka", *BILL, "N/A", 0),
]


def pairs(answers):
    return [(entry.question.references, entry.answer) for entry in answers.entries]


@pytest.mark.parametrize(
    "name",
    ["clean.csv", "semicolons_bom.csv", "windows_1250.csv", "unicode_text.txt", "title_rows.csv"],
)
def test_every_form_of_the_sheet_reads_the_same(read, name):
    marks = read_marks(read(CASES / name)).values
    found = [
        (e.student, e.question.prompt, e.question.references, e.answer, m) for e, m in marks.items()
    ]
    assert found == FIVE


@pytest.mark.parametrize(
    "content",
    [
        "sep=;\r\nreferences;answer\r\nYes, I do.|No.;Hi, Tom\r\n",
        'references,answer\r"Yes, I do.|No.","Hi, Tom"',
        'references, answer\n"Yes, I do.|No.", "Hi, Tom"\n',
        'references|answer\n"Yes, I do.|No."|Hi, Tom\n',
        "Answers\n\n;; MODEL_ANSWER(S) ;Pupil's response;\n;;Yes, I do. | No. |;Hi, Tom;\n;;;;\n",
        "reference 2\tanswer\tReference1\tref 3 note\nNo.\tHi, Tom\tYes, I do.\tx\n",
        "correct answer;alternative;correct;answer\nYes, I do.;No.;yes;Hi, Tom\n",
        'references;answer\n["Yes, I do.", "No."];Hi, Tom\nreferences;answer\n',
        '{"references": ["Yes, I do.", null, "No."], "answer": "Hi, Tom"}\n\n',
        "references\tanswer\nYes, I do.|No.\tHi, Tom\n".encode("utf-16-be"),
    ],
)
def test_dialects_and_column_names(read, content):
    assert pairs(read(content)) == [(("Yes, I do.", "No."), "Hi, Tom")]


def test_a_guessed_code_page_is_announced_and_can_be_named(read):
    content = "student;references;answer\nMuñoz;Hi.;Hi.\n".encode("cp1252")
    assert "--encoding" in read(content).warnings[0]
    named = read(content, encoding="cp1252")
    assert (named.entries[0].student, named.warnings) == ("Muñoz", [])


def test_stray_quotes_do_not_merge_rows(read):
    answers = [entry.answer for entry in read(CASES / "lone_quotes.tsv").entries]
    assert answers == ['"Good night', "See you soon", 'Thank you"']
    unclosed = 'references,answer\nYes.,"Yes\nNo.,"No" I said\n'
    assert pairs(read(unclosed)) == [(("Yes.",), '"Yes'), (("No.",), '"No" I said')]
    unquoted = 'references\tanswer\n"Hi"\t"Hi," he said, "Tom"\n'
    assert pairs(read(unquoted)) == [(('"Hi"',), '"Hi," he said, "Tom"')]


@pytest.mark.parametrize("line", ['"Yes, I do.","No" I said\n', '"Hi.","Cut sho'])
def test_a_stray_quote_among_quoted_cells_is_refused(read, line):
    with pytest.raises(InputError, match="line 3 has both quoted cells and a stray quote"):
        read(f'references,answer\n"Hi.","Yo"\n{line}')


@pytest.mark.parametrize("word", ["€", "Иван", "½"])
def test_utf_8_is_never_taken_for_a_code_page(read, word):
    answers = read(f"student,references,answer\n{word},Hi.,Hi\n")
    assert (answers.entries[0].student, answers.warnings) == (word, [])


def test_an_unquoted_comma_is_noticed_though_the_last_cell_is_empty(read):
    answers = read("references,answer,mark\nHi.,Hi, Tom,\nHi.,Hi,1,\n")
    assert [entry.status for entry in answers.entries] == ["extra_cells", "scored"]


def test_quotes_that_could_mean_either_need_the_flag(read):
    content = 'references,answer\nHi.,"Hi\nBye.,Bye"\n'
    with pytest.raises(InputError, match="line 2.*line 3.*--multiline"):
        read(content)
    assert pairs(read(content, multiline=False)) == [(("Hi.",), '"Hi'), (("Bye.",), 'Bye"')]
    assert pairs(read(content, multiline=True)) == [(("Hi.",), "Hi\nBye.,Bye")]


def test_a_cell_of_several_lines_is_one_answer(read):
    answers = read('references,answer\nHi.,"Hello\nYes, Tom"\n,Bye\n')
    assert answers.entries[0].answer == "Hello\nYes, Tom"
    assert "line 4" in answers.warnings[0]


def test_a_bad_row_gets_a_status(read):
    answers = read("references,answer\nHi.,Hi, Tom\n#N/A,Hi\nHi.\nHi.,Hi,,\n")
    assert [e.status for e in answers.entries] == [
        "extra_cells",
        "no_references",
        "scored",
        "scored",
    ]
    lines = ['{"references": ["a|b"], "answer": 14}', "{oops", "[1]", '{"answer": "\\ud83d"}']
    answers = read("\n".join(lines), name="class.jsonl")
    assert [e.status for e in answers.entries] == ["scored", *["unreadable"] * 3]
    assert pairs(answers)[0] == (("a|b",), "14")


def test_flags_name_columns_by_heading_or_letter(read):
    content = "Test 3\nVzor;Odpověď;Odpověď\nHi.;first;second\n"
    with pytest.raises(InputError, match="--column answer=B"):
        read(content, columns={"references": ["vzor"], "answer": ["Odpověď"]})
    answers = read(content, columns={"references": ["vzor"], "answer": ["C"]})
    assert pairs(answers) == [(("Hi.",), "second")]
    with pytest.raises(InputError, match="no column 'Znamka'"):
        read(content, columns={"mark": ["Znamka"]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("references,answer\n", "no answers below"),
        ("references,text\nHi.,Hi\n", "'references', 'text'.*--column answer="),
        ("prompt,answer\nGreet.,Hi\n", "--column references=.*--key"),
        ("references,answer\n,Hi\n", "line 2.*no references"),
        (b"\xd0\xcf\x11\xe0 and so on", "damaged, has a password"),
        (b"PK\x03\x04 cut short", "damaged"),
        (bytes(range(255, -1, -1)) * 9, "not text"),
        ('{"answer":\n"Hi"}', "not JSON Lines"),
        (f"references,answer\nHi.,{'a' * 32_768}\n", "line 2 has more than 32,767 characters"),
        (f'references,answer\nHi.,"{"a" * 200_000}"\n', "line 2 has more than 32,767 characters"),
        (f"references,answer\n{'a|' * 501},Hi\n", "more than 500 references"),
        ("a," * 16_384, "more than 16,384 columns"),
    ],
    ids=range(13),
)
def test_a_faulty_file_names_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("limit", "unit"),
    [("FILE_BYTES", "bytes"), ("ROWS", "rows"), ("CELLS", "cells"), ("LINES", "lines")],
)
@pytest.mark.parametrize(
    "content", ["references,answer\n" + "a,b\n" * 4, '{"references": "a", "answer": "b"}\n' * 4]
)
def test_limits(read, monkeypatch, content, limit, unit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match=f"more than 3 {unit}"):
        read(content)


@pytest.mark.parametrize("row", [",\r\n", '"",""\n'])
def test_empty_rows_to_the_foot_of_the_sheet_are_dropped(read, row):
    assert len(read("references,answer\r\nHi.,Hi\r\n" + row * 1_048_574).sheet.rows) == 2


def test_a_long_line_of_short_cells_is_within_the_limits(read):
    header = ",".join(["references", "answer", *["a" * 99] * 2000])
    assert pairs(read(f"{header}\nHi.,Yo")) == [(("Hi.",), "Yo")]


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("class.csv", "references,answer\nHi.,Hi\n", ",Bye"),
        ("class.jsonl", '\n{"references": "Hi.", "answer": "Hi"}\n', '{"answer": "Bye"}'),
    ],
)
def test_a_long_gap_is_skipped_and_lines_keep_their_numbers(read, name, first, last):
    answers = read(first + "\r\n" * 3_000_000 + last, name=name)
    assert len(answers.sheet.rows) <= 4 and "line 3000003" in answers.warnings[0]


def zipped(**files):
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_a_zip_is_read_if_it_holds_one_table(read):
    table, workbook = "references,answer\nHi.,Yo\n", CASES / "libreoffice" / "formats.ods"
    from_a_mac = {"quiz/a.csv": table, "__MACOSX/quiz/._a.csv": "x", "notes.pdf": "x"}
    assert pairs(read(zipped(**from_a_mac))) == [(("Hi.",), "Yo")]
    assert pairs(read(zipped(**{"a.ods": workbook.read_bytes()}))) == pairs(read(workbook))
    with pytest.raises(InputError, match="several tables, such as 'a.csv' and 'b.csv'. Unpack"):
        read(zipped(**{"a.csv": table, "b.csv": table}))
    with pytest.raises(InputError, match="ZIP with no table"):
        read(zipped(**{"a.pdf": "x"}))


def test_a_merged_heading_that_was_saved_as_csv_is_pointed_out(read):
    (warning,) = read("Correct answers,,answer\nHi.,Hello.,Hello.\n").warnings
    assert "column B has no heading" in warning and "'Correct answers'" in warning


def marks_of(read, *marks, heading="mark"):
    content = f"references;answer;{heading}\n" + "".join(f"Hi.;Hi;{mark}\n" for mark in marks)
    marks = read_marks(read(content))
    return list(marks.values.values()), marks.warnings


def test_marks_as_teachers_write_them(read):
    assert marks_of(read, "0,5", ".5", " 2 ", "−1", "1E+00") == ([0.5, 0.5, 2, -1, 1], [])
    assert marks_of(read, "3/5", "4 / 5", heading="Points (out of 5)") == ([3, 4], [])
    marks, (blank, faulty) = marks_of(read, "50%", "", "B+", "NaN")
    assert marks == [50] and "line 3" in blank and "'B+'" in faulty and "lines 4, 5" in faulty
    with pytest.raises(InputError, match="'1' .*'1/2' .*differ"):
        marks_of(read, "1", "1/2")


def test_the_scorers_own_score_is_never_taken_for_a_mark(read):
    with pytest.raises(InputError, match="no column for the mark"):
        marks_of(read, "1;Hi.", heading="score;closest_reference")
