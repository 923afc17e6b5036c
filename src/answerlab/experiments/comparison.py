"""A long run's rows beside the source's and the chapter's own, and what they amount to."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

from answerlab.experiments import records
from answerlab.experiments.findings import findings_table
from answerlab.experiments.plan import Figures, LongRun, Row
from answerlab.experiments.records import Machine, PartRecord

MARGIN = 0.003
NOT_RUN, NOT_YET = "not run", "not yet run"


def outcome(quoted: Row | None, ours: Row | None) -> str | None:
    """Only a whole split can reproduce a figure, or differ from it."""
    if ours is None:
        return NOT_RUN
    if ours.judged and not ours.whole_split:
        return f"a sample of {ours.judged:,}"
    if quoted is None or not ours.whole_split:
        return None
    return "reproduced" if round(abs(ours.value - quoted.value), 6) <= MARGIN else "differs"


def _columns(name: str, row: Row | None, absent: str | None) -> dict[str, Any]:
    return {
        name: row.figure if row else absent,
        f"{name}: trained on": row and row.training_pairs,
        f"{name}: judged on": row and row.judged,
    }


def _described(machine: Machine) -> str:
    shared = ", several parts at once" if "parts_at_once" in machine else ""
    return f"{machine['processor']} (threads: {machine['threads']}{shared})"


@dataclass(frozen=True)
class Comparison:
    """All that is known of a long run, however far it has got."""

    run: LongRun
    short: list[Row]
    tried: dict[str, PartRecord]
    waiting: list[str]

    @classmethod
    def read(cls, run: LongRun, figures: Figures, folder: Path) -> Self:
        """`figures` are the chapter's. A record that was made with other settings is left out."""
        record = records.read_record(run.name, folder)
        known = (
            record["parts"] if record and record["settings"] == records.stored_settings(run) else {}
        )
        names = [part.name for part in run.parts(run.settings)]
        tried = {name: known[name] for name in names if name in known}
        return cls(run, run.short(figures), tried, [name for name in names if name not in known])

    @property
    def long(self) -> list[Row]:
        """The rows so far."""
        return [records.restored_row(row) for part in self.tried.values() for row in part["rows"]]

    @property
    def failed(self) -> dict[str, str]:
        """The parts that could not be run, each with the reason."""
        return {name: part["not_run"] for name, part in self.tried.items() if "not_run" in part}

    def _absence(self, label: str) -> str | None:
        """Why a label has no long row. None: the run is complete, and never tried it."""
        if self.waiting and label not in self.failed:
            return NOT_YET
        return NOT_RUN if self.failed else None

    def table(self) -> pd.DataFrame:
        """A line for each label, or for each of its sizes and seeds. Empty columns are left out."""
        if self.run.table and self.long:
            return self.run.table(self.long)
        if self.run.findings:
            return findings_table(self.short, self.long, NOT_YET if self.waiting else NOT_RUN)
        quoted = {row.label: row for row in self.run.quoted()}
        short, long = {row.label: row for row in self.short}, self.long
        lines = []
        for label in dict.fromkeys([*quoted, *short, *(row.label for row in long), *self.failed]):
            rows: list[Row | None] = [row for row in long if row.label == label]
            for row in rows or [None]:
                lines.append(
                    {"Model": label}
                    | _columns("Quoted", quoted.get(label), None)
                    | _columns("Short run", short.get(label), None)
                    | _columns("Long run", row, self._absence(label))
                    | {"Seed": row and row.seed}
                )
                if quoted:  # Otherwise there is nothing to reproduce.
                    lines[-1]["Outcome"] = outcome(quoted.get(label), row or short.get(label))
        return pd.DataFrame(lines, dtype=object).dropna(axis="columns", how="all")

    def status(self) -> str:
        """How far the run has got, on what, and what it could not do."""
        done = [part for part in self.tried.values() if "not_run" not in part]
        if not self.tried:
            return "The long run has not been made yet."
        total = len(self.tried) + len(self.waiting)
        state = "is unfinished" if self.waiting else "has ended"
        sentences = [f"The long run {state}, with {len(done)} of its {total} parts measured."]
        if done:
            minutes = sum(part["seconds"] for part in done) / 60
            machines = " and ".join(dict.fromkeys(_described(part["machine"]) for part in done))
            sentences.append(f"Their times add up to {minutes:.0f} min, on {machines}.")
        for reason, count in Counter(self.failed.values()).items():
            sentences.append(f"In {count} of the parts, marked “{NOT_RUN}”, {reason}.")
        return " ".join(sentences)
