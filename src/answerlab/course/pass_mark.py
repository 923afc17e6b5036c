"""The data for the explorable in which a reader drags a line and a pass mark."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from answerlab.course.explorables import explore
from answerlab.evaluation.plain_curves import Line


def explore_pass_mark(
    crowd: pd.DataFrame, named: pd.DataFrame, lines: Mapping[str, Line], pass_mark: float = 0.75
) -> None:
    """Both tables have a `similarity` and a `mark`. Only `named` has its `answer` shown or stored.

    Each of `lines` gets a button, and the first is the one to start from.
    """

    def points(table: pd.DataFrame) -> list[list[float]]:
        return np.round(table[["similarity", "mark"]].to_numpy(dtype=float), 4).tolist()

    data = {
        "crowd": points(crowd),
        "named": list(zip(named.index.map(str), named["answer"], points(named), strict=True)),
        "lines": [(name, line.slope, line.intercept) for name, line in lines.items()],
        "passMark": pass_mark,
    }
    description = "Drag the line from similarity to score, and the pass mark, and see who fails."
    explore("pass_mark", data, description)
