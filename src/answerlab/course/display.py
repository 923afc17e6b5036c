"""Tables on the page."""

import re
from typing import Any

import pandas as pd
from IPython.display import display

from answerlab.evaluation.intervals import Estimate


def without_formulas(html: str) -> str:
    """Keep "$5 and $6" as text. MathJax matches no delimiters across two elements.

    `html` must have no dollar or backslash inside a tag.
    """
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html)


def table_output(table: pd.DataFrame, digits: int = 3, *, index: bool = True) -> dict[str, str]:
    """What `show_table` shows, as the `data` of a cell's output."""

    def cell(value: Any) -> str:
        if value is None or (isinstance(value, float) and value != value):
            return "–"
        is_figure = isinstance(value, float | Estimate)
        return f"{value:.{digits}f}" if is_figure else str(value)

    text = table.astype(object).map(cell)
    with pd.option_context("display.max_colwidth", None):
        html = without_formulas(text.to_html(index=index, border=0))
        html = re.sub(r"(\[[-+\d.]+,) ", r"\1&nbsp;", html)  # An interval stays on one line.
        return {"text/html": html, "text/plain": text.to_string(index=index)}


def show_table(table: pd.DataFrame, digits: int = 3, *, index: bool = True) -> None:
    """Show a whole table, with floats to `digits` places and a dash where there is no value."""
    display(table_output(table, digits, index=index), raw=True)
