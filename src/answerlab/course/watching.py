"""What a computation uses besides its code and arguments: files, and random numbers."""

import functools
import hashlib
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub.constants import HF_HOME, HF_HUB_CACHE

import answerlab
from answerlab.hardware import best_device, half_precision_type
from answerlab.paths import cache_dir, project_data

GENERATORS: dict[str, tuple[Callable, Callable]] = {
    "random": (random.getstate, random.setstate),
    "numpy": (np.random.get_state, np.random.set_state),
}
_watchers: list[set[str]] = []


def file_digest(path: str | Path) -> str | None:
    """A hash of the file's bytes, or None if there is no such file."""
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@functools.cache
def _libraries() -> list[str]:
    """Read once, as the libraries themselves are."""
    return sorted({f"{found.name} {found.version}" for found in distributions()})


def _data_files() -> Iterator[Path]:
    """Data that a loader may have read earlier and kept, or reads outside Python."""
    package = Path(answerlab.__file__).parent
    yield from (path for kind in ("json", "txt") for path in package.rglob(f"*.{kind}"))
    yield from project_data().rglob("*")
    if local_copy := os.environ.get("ANSWERLAB_DATA"):
        yield from Path(local_copy, "hub").rglob("*")


def _is_input(path: Path) -> bool:
    """Records and notes are not. Nor is the long runs' folder, which the first of them makes."""
    is_record = path.parent.name in ("results", "long_runs") or path.name == "long_runs"
    return not is_record and path.suffix != ".md"


def surroundings() -> Any:
    """What any result may depend on: the seed, the device, the libraries and the data."""
    files = sorted(filter(_is_input, _data_files()))
    device = best_device()
    arithmetic = device.type, half_precision_type(device), torch.get_default_dtype()
    data = [(path.name, file_digest(path)) for path in files]
    return torch.initial_seed(), arithmetic, sys.version, _libraries(), data


def _note_opening(event: str, details: tuple[Any, ...]) -> None:
    if _watchers and event == "open" and not isinstance(details[0], int):
        for opened in _watchers:
            opened.add(os.fsdecode(details[0]))


sys.addaudithook(_note_opening)


@contextmanager
def opened_files() -> Iterator[set[str]]:
    """The paths that this block tries to open."""
    _watchers.append(set())
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()


def own_files(opened: Iterable[str], besides: Path) -> set[str]:
    """Those of the paths that no version, revision or checksum vouches for."""
    vouched = [HF_HOME, HF_HUB_CACHE, sys.prefix, sys.base_prefix, "/proc", "/sys", "/dev", "/etc"]
    folders = [path.absolute() for path in (besides, cache_dir() / "files", *map(Path, vouched))]
    paths = set()
    for path in map(Path, opened):
        is_code = path.suffix == ".py" or {"__pycache__", "site-packages"} & set(path.parts)
        if path.parent.name == "refs":  # The revision of a Hub model that is not pinned.
            paths.add(path)
        elif not is_code and not any(map(path.absolute().is_relative_to, folders)):
            # A saved model's weights are read outside Python, from beside its configuration.
            paths |= set(path.parent.iterdir()) if _is_saved_model(path) else {path}
    return set(map(str, paths))


def _is_saved_model(path: Path) -> bool:
    return path.name == "config.json" and path.is_file()
