"""The results page says "reproduced" only where the records bear it out."""

from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from answerlab.course import long_runs
from answerlab.course.records import read_records
from answerlab.errors import AnswerlabError
from answerlab.evaluation.intervals import Estimate
from answerlab.publishing.result_tables import (
    all_tables,
    long_run_tables,
    stored_tables,
    to_markdown,
)

CHAPTERS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def test_the_outcome_follows_the_recorded_figure(monkeypatch, tmp_path):
    def moved(chapter, folder):
        records = read_records(chapter, folder)
        records["book"]["metrics"] |= {
            "all-mpnet-base-v2 (bi)": {"value": 0.830},  # The thesis has 0.834.
            "all-MiniLM-L6-v2 (bi)": {"value": 0.82, "low": 0.7, "high": 0.9},
        }
        return records

    monkeypatch.setattr(long_runs, "read_records", moved)
    monkeypatch.setattr(long_runs, "long_runs_dir", lambda: tmp_path)
    table = long_runs.compare("thesis_4_1").table().set_index("Model")
    assert table["Short run"]["all-MiniLM-L6-v2 (bi)"] == Estimate(0.82, 0.7, 0.9)
    outcome = table["Outcome"]
    assert outcome["all-MiniLM-L6-v2 (bi)"] == "reproduced"
    assert outcome["all-mpnet-base-v2 (bi)"] == "differs"
    assert outcome["quora-roberta-large (cross)"] == "not run"
    page = long_run_tables()["long_thesis_4_1"]
    assert "| 0.834 | 0.830 | 1,379 | not yet run | differs |" in page
    assert page.endswith("|\n\nThe long run has not been made yet.\n")


def test_each_of_our_figures_has_an_interval_around_it():
    tables = all_tables(CHAPTERS)
    ours = list(tables["thesis_6_1"]["Ours"])
    for comparison in map(long_runs.compare, ("thesis_4_1", "thesis_4_2")):
        ours += [row.figure for row in comparison.short + comparison.long]
    errors = tables["thesis_6_2"].set_index("Model").filter(like=", ours", axis=0)
    measured = [cell for cell in (*ours, *errors.to_numpy().flat) if cell not in (None, "not run")]
    assert len(measured) >= 9 + 4 + 3 + 9
    assert all(cell.low < cell.value < cell.high for cell in measured)


def test_every_chapter_states_its_time_and_downloads():
    table = all_tables(CHAPTERS)["run_times"]
    assert len(table) == len(CHAPTERS)
    assert table["Run time"].str.contains("minute").all() and table["Downloads"].notna().all()


def test_a_tagged_cell_gives_its_one_table(tmp_path):
    def chapter(*shown):
        outputs = [new_output("display_data", {"text/html": html}) for html in shown]
        tagged = new_code_cell(outputs=outputs, metadata={"tags": ["hide-input", "table-gains"]})
        nbformat.write(new_notebook(cells=[new_code_cell(outputs=outputs), tagged]), path)
        return [path]

    path = tmp_path / "99_toy.ipynb"
    tables = stored_tables(chapter("<p>Note</p>", "<table>0.5</table>"))
    assert list(tables) == ["gains"]
    assert "<table>0.5</table>" in tables["gains"] and "Note" not in tables["gains"]
    with pytest.raises(AnswerlabError, match="table-gains shows 0 tables"):
        stored_tables(chapter("<p>Note</p>"))


def test_markdown():
    table = pd.DataFrame([["a", 0.12345, 1200, None]], columns=list("wxyz"), dtype=object)
    assert to_markdown(table).splitlines()[2] == "| a | 0.123 | 1,200 | – |"
