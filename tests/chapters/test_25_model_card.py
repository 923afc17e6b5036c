"""The model card's fairness tables are those of chapter 25's stored run."""

from pathlib import Path

from bs4 import BeautifulSoup

from answerlab.publishing.notebooks import read_notebook
from answerlab.publishing.recorded_figures import shown_tables

ROOT = Path(__file__).parents[2]


def chapters_tables():
    notebook = read_notebook(ROOT / "notebooks" / "25_can_the_marks_be_trusted.ipynb")
    for html in (html for cell in notebook.cells for html in shown_tables(cell)):
        rows = BeautifulSoup(html, "html.parser").select("tr")
        heading, *body = ([" ".join(c.text.split()) for c in row.select("th, td")] for row in rows)
        yield [["", *heading[1:]], *body]


def cards_tables():
    card = (ROOT / "docs" / "model-card.md").read_text(encoding="utf-8")
    section = card.partition("\n## Fairness\n")[2].partition("\n## ")[0]
    for block in (block for block in section.split("\n\n") if block.startswith("|")):
        heading, _, *body = (line.strip("| ").split(" | ") for line in block.splitlines())
        yield [["", *heading[1:]], *body]


def test_the_card_holds_the_chapters_figures():
    in_card, in_chapter = list(cards_tables()), list(chapters_tables())
    assert len(in_card) == 4
    assert [table for table in in_card if table not in in_chapter] == []
