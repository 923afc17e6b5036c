"""A chapter's file: its cells' tags, and what may be stored in it."""

import copy
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from answerlab.course.signals import KEY

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
OFF_THE_PAGE = {"bookkeeping", "install", "finish"}
# JupyterLab reads the first, and Colab the second.
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}
SCOREBOARD = "The scoreboard is drawn when the book is built, or when you run this cell."
LONG_RUN = "The long run is shown when the book is built, or when you run this cell."


def read_notebook(path: Path) -> NotebookNode:
    """A notebook in format 4."""
    return nbformat.read(path, as_version=4)


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    """Save a notebook."""
    nbformat.write(notebook, path)


def tags(cell: NotebookNode) -> set[str]:
    """A cell's tags."""
    return set(cell.metadata.get("tags", []))


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells that run."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def is_marked(output: NotebookNode, mark: str) -> bool:
    """Did the chapter mark this output as its "scoreboard", a "caption" or an "explorable"?"""
    return mark in output.get("metadata", {}).get(KEY, {})


def _joined(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """A kernel sends printed text in pieces, and the page would start a new line for each."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if joined and "name" in output and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def tidy(notebook: NotebookNode) -> NotebookNode:
    """A copy as it is kept: cells numbered and folded, and no trace of the program that ran it.

    Left out are rows of public data, explorables' programs, and the scoreboard and long runs,
    which change without the chapter.
    """
    stored = copy.deepcopy(notebook)
    for number, cell in enumerate(stored.cells):
        cell.id = f"cell-{number}"
        folded = FOLDED if tags(cell) & {*OFF_THE_PAGE, "hide-input"} else {}
        cell.metadata = {"tags": sorted(tags(cell)), **folded} if tags(cell) else {}
    for count, cell in enumerate(code_cells(stored), start=1):
        cell.execution_count = count
        if tags(cell) & {*OFF_THE_PAGE, "data-rows"}:
            cell.outputs = []
        if "long-run" in tags(cell):
            cell.outputs = [nbformat.v4.new_output("display_data", {"text/plain": LONG_RUN})]
        cell.outputs = _joined(cell.outputs)
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = count
            if is_marked(output, "explorable"):
                output.data.pop("text/html", None)
            if is_marked(output, "scoreboard"):
                output.data, output.metadata = (
                    {"text/plain": SCOREBOARD},
                    {KEY: output.metadata[KEY]},
                )
    stored.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        KEY: notebook.metadata.get(KEY, {}),
    }
    return nbformat.from_dict(stored)


def output_faults(stored: NotebookNode) -> list[str]:
    """Outputs that do not belong in a book: log noise, local paths, figures without alt text."""
    local = [
        f"{folder}/" for folder in (Path.home(), sys.prefix, tempfile.gettempdir(), Path.cwd())
    ]
    faults = []
    for cell in code_cells(stored):
        for output in cell.outputs:
            data = output.get("data", {})
            text = output.get("text", "") + data.get("text/plain", "") + data.get("text/html", "")
            if output.get("name") == "stderr":
                faults.append(f"a cell writes to stderr: {text[:300]}")
            if any(folder in text for folder in local if len(folder) > 4):
                faults.append(f"an output holds a local path: {text[:300]}")
            if "image/png" in data and "alt" not in output.metadata.get("image/png", {}):
                faults.append(f"a figure was not shown by show(alt): {cell.source[:80]}")
            if is_marked(output, "caption") and len(cell.outputs) != 2:
                faults.append(f"a figure with a caption needs a cell of its own: {text[:80]}")
    return faults
