"""Figures quoted from the thesis (Ligocký 2023), to stand beside our own."""

import pandas as pd

from answerlab.paths import project_data


def published_table(name: str) -> pd.DataFrame:
    """A table of `data/published/`, such as "thesis_4_1". Nothing in it was measured here."""
    return pd.read_csv(project_data() / "published" / f"{name}.csv")
