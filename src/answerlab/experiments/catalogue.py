"""Find long runs. Each is the `LONG_RUN` of the module in this folder that has its name."""

import importlib
import pkgutil
from pathlib import Path

from answerlab.errors import InputError
from answerlab.experiments.plan import LongRun


def _modules() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))


def _defined_in(module: str) -> LongRun | None:
    return getattr(importlib.import_module(f"answerlab.experiments.{module}"), "LONG_RUN", None)


def all_long_runs() -> list[LongRun]:
    """In the order of their chapters."""
    return sorted(filter(None, map(_defined_in, _modules())), key=lambda run: run.chapter)


def find_long_run(name: str) -> LongRun:
    """The run of this name, without importing the others."""
    if name in _modules() and (run := _defined_in(name)):
        return run
    names = ", ".join(run.name for run in all_long_runs())
    raise InputError(f"There is no long run '{name}'. Choose from {names}.")
