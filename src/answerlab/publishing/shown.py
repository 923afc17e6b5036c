"""A stored chapter as readers get it, with all that can change without a new run filled in."""

import ast
import copy

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_output

from answerlab.course import explorables, long_runs, scoreboard
from answerlab.course.plots import use_style
from answerlab.course.records import read_records, results_dir
from answerlab.course.signals import KEY
from answerlab.errors import AnswerlabError
from answerlab.publishing.freshness import captions, code_has_changed, parse
from answerlab.publishing.notebooks import OFF_THE_PAGE, code_cells, is_marked, tags


def update_captions(notebook: NotebookNode) -> None:
    """Give the stored figures the alt texts and captions that the code has now."""
    if code_has_changed(notebook):
        return
    stored, current = notebook.metadata[KEY], captions(notebook)
    reworded, stored["captions"] = dict(zip(stored["captions"], current, strict=True)), current
    for output in (output for cell in code_cells(notebook) for output in cell.outputs):
        if new := reworded.get(output.get("data", {}).get("text/plain")):
            if is_marked(output, "caption"):
                output.data["text/plain"] = output.data["text/markdown"] = new
            elif "image/png" in output.metadata:
                output.data["text/plain"] = output.metadata["image/png"]["alt"] = new


def _long_run_name(cell: NotebookNode) -> str:
    """The cell may hold nothing else, since a change to it outdates no chapter."""
    match parse(cell.source).body:
        case [ast.Expr(ast.Call(ast.Attribute(attr="show_long_run"), [ast.Constant(str(name))]))]:
            return name
    raise AnswerlabError(
        f'A cell tagged long-run holds only chapter.show_long_run("NAME"), and not: {cell.source}'
    )


def as_shown(notebook: NotebookNode, name: str) -> NotebookNode:
    """A copy with today's captions, explorables' programs, scoreboard and long runs."""
    shown = copy.deepcopy(notebook)
    update_captions(shown)
    record = read_records(name, results_dir()).get("book")
    for output in (output for cell in code_cells(shown) for output in cell.outputs):
        if is_marked(output, "explorable"):
            stored, description = output.metadata[KEY]["explorable"], output.data["text/plain"]
            output.data["text/html"] = explorables.as_html(stored.name, stored.data, description)
        if record and is_marked(output, "scoreboard"):
            use_style()
            output.update(from_dict(scoreboard.draw(name, record["scoreboard"])))
    for cell in (cell for cell in code_cells(shown) if "long-run" in tags(cell)):
        use_style()
        drawn = long_runs.draw(_long_run_name(cell))
        cell.outputs = [new_output("display_data", **output) for output in drawn]
    return shown


def for_page(notebook: NotebookNode, name: str) -> NotebookNode:
    """That copy without its bookkeeping, and with alt text and captions where MyST-NB looks."""
    page = as_shown(notebook, name)
    page.cells = [c for c in page.cells if c.source.strip() and not tags(c) & OFF_THE_PAGE]
    for cell in code_cells(page):
        options = {}
        images = [output.get("metadata", {}).get("image/png", {}) for output in cell.outputs]
        if alt := " ".join(image["alt"] for image in images if "alt" in image):
            options["image"] = {"alt": alt}
        if len(cell.outputs) == 1 and is_marked(cell.outputs[0], "scoreboard"):
            options["figure"] = {"caption": scoreboard.CAPTION}
        for caption in [output for output in cell.outputs if is_marked(output, "caption")]:
            options["figure"] = {"caption": caption.data["text/markdown"]}
            cell.outputs.remove(caption)
        cell.metadata["mystnb"] = options
        cell.source = _without_title(cell.source)
    return page


def _without_title(source: str) -> str:
    """The first line may be the title that Colab shows on a folded cell."""
    return source.partition("\n")[2] if source.startswith("# @title") else source
