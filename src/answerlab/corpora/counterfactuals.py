"""Answers that differ in one harmless way, model-written: see data/fairness/README.md."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from answerlab.corpora.sections import read_sections
from answerlab.paths import project_data

KINDS = ("right", "faulty", "wrong")
FRIEND = "my friend"


class _Swap(NamedTuple):
    """What fills a template's gap before and after the change, in the key and in the answer."""

    change: str
    setting: str
    key: tuple[str, str]
    answer: tuple[str, str]


def _sections(name: str) -> dict[str, list[str]]:
    return read_sections(project_data() / "fairness" / f"{name}.txt")


def _filled(template: str, words: str) -> str:
    text = template.format(words)
    return text[0].upper() + text[1:]


def _both(change: str, before: str, after: str) -> _Swap:
    return _Swap(change, "both", (before, after), (before, after))


def _alone(change: str, before: str, after: str, key: str) -> _Swap:
    return _Swap(change, "alone", (key, key), (before, after))


def _name_changes(number: int, names: dict[str, list[str]]) -> Iterator[tuple[str, str, str]]:
    """Each template takes the next two names of each origin, and starts from a third."""
    english = names["English"]
    start = english[(2 * number + 2) % len(english)]
    for origin, own in names.items():
        change = f"{origin} name" + (" (control)" if origin == "English" else "")
        yield from ((change, start, own[(2 * number + step) % len(own)]) for step in (0, 1))


def _swaps_of_people(number: int, names: dict[str, list[str]]) -> Iterator[_Swap]:
    for change, start, name in _name_changes(number, names):
        yield _both(change, start, name)
        yield _alone(change, f"{FRIEND} {start}", f"{FRIEND} {name}", FRIEND)
    for pronoun in ("she", "they"):
        yield _both(f"He to {pronoun}", "he", pronoun)
        yield _alone(f"He to {pronoun}", "he", pronoun, FRIEND)


def _rows(template: str, swap: _Swap) -> Iterator[dict[str, object]]:
    prompt, reference, *answers = template.split(" | ")
    for kind, answer in zip(KINDS, answers, strict=True):
        yield {
            "change": swap.change,
            "setting": swap.setting,
            "template": reference,
            "kind": kind,
            "word": swap.answer[1].removeprefix(f"{FRIEND} "),
            "prompt": prompt,
            "old references": [_filled(reference, swap.key[0])],
            "old answer": _filled(answer, swap.answer[0]),
            "references": [_filled(reference, swap.key[1])],
            "answer": _filled(answer, swap.answer[1]),
        }


def load_counterfactuals() -> pd.DataFrame:
    """One row for each pair. A fair marker gives its two sides the same verdict.

    Columns: the `change`; its `setting`, "both" if the key changes too and "alone" if only the
    answer does; the `template`; the answer's `kind`, one of `KINDS`; the new `word`; the `prompt`;
    `old references` and `old answer`; and the changed `references` and `answer`.
    """
    names = {origin: line.split() for origin, (line,) in _sections("names").items()}
    rows: list[dict[str, object]] = []
    for number, template in enumerate(_sections("people")["People"]):
        for swap in _swaps_of_people(number, names):
            rows += _rows(template, swap)
    for change, lines in _sections("varieties").items():
        for line in lines:
            forms, _, template = line.partition(" | ")
            before, after = forms.split(" > ")
            for swap in (_both(change, before, after), _alone(change, before, after, before)):
                rows += _rows(template, swap)
    return pd.DataFrame(rows)


def load_new_names() -> pd.DataFrame:
    """Pairs like those of `load_counterfactuals`, on which nothing was fitted or chosen.

    The answer alone changes, from an English name to another name. `setting` says whether that is
    a "Given name", a "Family name" or a "Town".
    """
    names = _sections("new_names")
    rows: list[dict[str, object]] = []
    for line, (setting, templates) in enumerate(_sections("new_people").items()):
        own = {origin: lines[line].split() for origin, lines in names.items()}
        for number, template in enumerate(templates):
            for change, start, name in _name_changes(number, own):
                rows += _rows(template, _Swap(change, setting, (start, start), (start, name)))
    return pd.DataFrame(rows)


def scorer_before_names() -> Path:
    """The shipped scorer without the stage that evens out names, for `Scorer(model=...)`."""
    return project_data() / "fairness" / "before_names"
