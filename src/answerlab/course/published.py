"""The sources' tables, under the name that the chapters import."""

from answerlab.experiments.published import published_table

__all__ = ["published_table"]
