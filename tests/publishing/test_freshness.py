"""What makes stored outputs out of date, and what is filled in without a run."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from answerlab.course import scoreboard
from answerlab.course.listings import without_checks
from answerlab.errors import AnswerlabError
from answerlab.publishing import notebooks, shown
from answerlab.publishing.freshness import code_has_changed, stamp
from answerlab.publishing.syncing import algorithm_cell, synced

CODE = """
def double(x):
    "Twice x."
    return 2 * x  # Simple.

plt.title("Loss")
show("A falling line.", caption="See it fall.")
"""


def tagged(source, tag, **more):
    return new_code_cell(source, metadata={"tags": [tag]}, **more)


@pytest.fixture
def stored():
    alt, caption = "A falling line.", "See it fall."
    outputs = [
        new_output(
            "display_data",
            {"image/png": "", "text/plain": alt},
            metadata={"image/png": {"alt": alt}},
        ),
        new_output(
            "display_data",
            {"text/markdown": caption, "text/plain": caption},
            metadata={"answerlab": {"caption": True}},
        ),
    ]
    cells = [new_code_cell(CODE, outputs=outputs), tagged("hint = 'Add.'", "check")]
    notebook = new_notebook(cells=[*cells, tagged("chapter.claim('', True)", "bookkeeping")])
    notebook.metadata["answerlab"] = stamp(notebook)
    return notebooks.tidy(notebook)


@pytest.mark.parametrize(
    "old, new, changed",
    [
        ("Simple", "Plain", False),
        ("Twice x", "Double it", False),
        ("2 * x", "(2*x)", False),
        ("A falling line", "A curve", False),
        ("See it fall", "Look", False),
        ("2 * x", "3 * x", True),
        ("2 * x", "2.0 * x", True),
        ('"Loss"', '"Error"', True),
        ("return 2", "return return 2", True),
        ("plt.title", "%time plt.title", True),
    ],
)
def test_only_code_outdates_a_chapter(stored, old, new, changed):
    stored.cells[0].source = CODE.replace(old, new)
    stored.cells[1].source = "hint = 'Add one.'"
    stored.cells += [new_code_cell(""), new_code_cell("# A note."), new_markdown_cell("Words.")]
    assert code_has_changed(stored) == changed


def test_the_page_has_todays_captions_and_no_bookkeeping(stored):
    stored.cells[0].source = CODE.replace("A falling line", "A curve").replace("See it", "Watch it")
    for notebook in (stored, synced(stored)):
        figure, _ = shown.for_page(notebook, "99").cells
        assert figure.metadata["mystnb"] == {
            "image": {"alt": "A curve."},
            "figure": {"caption": "Watch it fall."},
        }
        assert len(figure.outputs) == 1
    assert stored.cells[2].metadata["jupyter"]["source_hidden"]


def test_the_scoreboard_is_drawn_from_todays_records(monkeypatch):
    marked = {"answerlab": {"scoreboard": True}}
    picture = new_output("display_data", {"image/png": "old"}, metadata=marked)
    stored = notebooks.tidy(new_notebook(cells=[new_code_cell("pass", outputs=[picture])]))
    assert "image/png" not in stored.cells[0].outputs[0].data
    earlier = {"Guessing (ch. 0)": dict.fromkeys(scoreboard.COLUMNS, [0.12, 0.1, 0.2])}
    monkeypatch.setattr(scoreboard, "recorded_rows", lambda before: earlier)
    (cell,) = shown.for_page(stored, "01_counting_words").cells
    assert len(cell.outputs[0].data["image/png"]) > 1000
    assert (
        "Guessing (ch. 0): 0.12 and 0.12; Word overlap" in cell.metadata["mystnb"]["image"]["alt"]
    )


def test_a_long_run_outdates_nothing_and_is_drawn_for_the_page(stored):
    stored.cells.append(tagged('chapter.show_long_run("thesis_4_1")', "long-run"))
    assert not code_has_changed(stored)
    stored = notebooks.tidy(stored)
    assert stored.cells[-1].outputs[0].data == {"text/plain": notebooks.LONG_RUN}
    table, status = shown.for_page(stored, "99").cells[-1].outputs
    assert "<td>0.851</td>" in table.data["text/html"] and "long run" in status.data["text/html"]
    stored.cells[-1].source += "\nseed = 1"
    with pytest.raises(AnswerlabError, match="holds only"):
        shown.for_page(stored, "99")


def test_a_cell_gets_the_packages_text_and_runs():
    source = algorithm_cell("PAD = 7\ndef positional_encoding(): ...", "sentences.transformer")
    names = {}
    exec(f"import torch\nfrom torch import Tensor\n{source}", names)
    assert names["PAD"] == 0 and names["positional_encoding"](1, 2).tolist() == [[0, 1]]
    assert "InputError" not in source
    with pytest.raises(AnswerlabError, match=r"holds `print\(1\)`"):
        algorithm_cell("print(1)", "sentences.transformer")


def test_only_checks_of_arguments_are_left_out():
    kept = "def f(x):\n    if x.done:\n        raise StopIteration\n    return check_sum(x)"
    checks = '    check_pairs(x, x)\n    if not x:\n        raise InputError(\n"Empty.")\n'
    assert without_checks(kept.replace("    if", checks + "    if")) == kept


def test_noise_paths_and_bare_figures_are_not_stored(stored, tmp_path):
    assert notebooks.output_faults(stored) == []
    stored.cells[0].outputs += [
        new_output("stream", name="stderr", text="warning"),
        new_output("stream", text=f"saved to {tmp_path}"),
        new_output("display_data", {"image/png": ""}),
    ]
    assert len(notebooks.output_faults(stored)) == 4  # The caption now shares its cell, too.


def test_printed_pieces_are_stored_as_one_text():
    pieces = [("stdout", "1."), ("stdout", "5\n"), ("stderr", "careful\n"), ("stdout", "done\n")]
    outputs = [new_output("stream", name=name, text=text) for name, text in pieces]
    notebook = new_notebook(cells=[new_code_cell(outputs=outputs)])
    stored = notebooks.tidy(notebook).cells[0].outputs
    assert [output.text for output in stored] == ["1.5\n", "careful\n", "done\n"]
