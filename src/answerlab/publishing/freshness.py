"""Are a chapter's stored outputs still those of its code?"""

import ast
import hashlib
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from answerlab.course.records import differences, read_records
from answerlab.course.signals import KEY
from answerlab.publishing.notebooks import code_cells, read_notebook, tags

# An install cell stores no output, every run confirms that a check says "not attempted", and a
# long run is drawn from its record.
FIXED_OUTPUT = {"install", "check", "long-run"}


def parse(source: str) -> ast.Module:
    """A cell's syntax tree. A cell that cannot be parsed counts as its text."""
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError:
        return ast.parse(f"unparsed({source!r})")


def _statements(notebook: NotebookNode) -> list[ast.stmt]:
    cells = [cell for cell in code_cells(notebook) if not tags(cell) & FIXED_OUTPUT]
    return [statement for cell in cells for statement in parse(cell.source).body]


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value != ""


def _captions_in(statements: list[ast.stmt]) -> list[Any]:
    """The plain strings that are given to `show`: alt texts and captions."""
    found = []
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.Call(func=ast.Name(id="show") | ast.Attribute(attr="show")):
                given = [*node.args, *(keyword.value for keyword in node.keywords)]
                found += [text for text in given if _is_text(text)]
    return found


def captions(notebook: NotebookNode) -> list[str]:
    """The alt texts and captions that can change without a new run, in a fixed order."""
    return [text.value for text in _captions_in(_statements(notebook))]


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and _is_text(node.value)


def _outline(node: Any) -> Any:
    """Like `ast.dump`, but the same in every version of Python, and without docstrings."""
    if isinstance(node, list):
        return [_outline(item) for item in node if not _is_docstring(item)]
    if isinstance(node, ast.AST):
        fields = [(k, _outline(v)) for k, v in ast.iter_fields(node) if v not in (None, [])]
        return type(node).__name__, fields
    return node


def code_hash(notebook: NotebookNode) -> str:
    """A hash of the code that the outputs depend on. Comments, layout and captions are left out."""
    statements = _statements(notebook)
    for text in _captions_in(statements):
        text.value = ""
    return hashlib.sha256(ascii(_outline(statements)).encode()).hexdigest()[:16]


def stamp(notebook: NotebookNode) -> dict[str, Any]:
    """What a notebook keeps about the code that made its outputs."""
    return {"code": code_hash(notebook), "captions": captions(notebook)}


def code_has_changed(notebook: NotebookNode) -> bool:
    """Since the outputs were stored."""
    return bool(notebook.metadata.get(KEY, {}).get("code") != code_hash(notebook))


def why_out_of_date(path: Path, results: Path) -> str | None:
    """None if the chapter's stored outputs can be trusted."""
    records = read_records(path.stem, results)
    if not {"book", "smoke"} <= set(records):
        return "it has not been recorded"
    if code_has_changed(read_notebook(path)):
        return "its code has changed"
    moved = differences(records["smoke"]["metrics"], records["book"]["smoke"])
    return f"a smoke figure has changed ({moved[0]})" if moved else None
