"""`python -m answerlab.fitting`: rebuild the shipped scorer, from train splits only."""

import argparse
import logging
import random
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from answerlab.corpora.counterfactuals import scorer_before_names
from answerlab.corpora.sources import data_origin
from answerlab.fitting import curriculum, stages
from answerlab.fitting.combining import fit_combination
from answerlab.fitting.network import Network
from answerlab.fitting.saving import save_model
from answerlab.fitting.training import BATCH_SIZE
from answerlab.hardware import describe_versions
from answerlab.scoring.models import MANIFEST, SHIPPED, Trained

WORK = Path("_build/fit")


def _commit() -> str:
    command = ["git", "describe", "--always", "--dirty", "--exclude=*"]
    return subprocess.check_output(command, cwd=Path(__file__).parent, text=True).strip()


def _step(name: str, train: Callable[[], Network], graphs: Trained | None) -> Trained:
    """One training, which is kept so that an interrupted fit can go on after it."""
    if (WORK / name / MANIFEST).is_file():
        return Trained.at(WORK / name)
    commit = _commit()
    return save_model(train(), WORK / name, graphs, commit=commit)


def fit_marks(output: Path) -> None:
    """The two stages that learn from labels, and the combination, on what they have not seen."""
    first = _step("first", stages.first_stage, None)
    marked = curriculum.marked_examples()
    unmarked = list(curriculum.accepted_examples(random.Random(stages.SEED)))

    def last_stage(name: str, held: set[str]) -> Trained:
        seen = stages.without(held, marked), stages.without(held, unmarked)
        return _step(name, lambda: stages.last_stage(first, *seen), first)

    last = last_stage("last", set())
    # An answer that equals a reference never reaches the model.
    judged = [example for example in marked if example.task.answer not in example.task.references]
    folds: list[Trained] = []

    def fit_without(fold: int, held: set[str]) -> Trained:
        folds.append(last_stage(f"fold-{fold}", held))
        return folds[-1]

    evidence = stages.out_of_fold(judged, fit_without)
    save_model(
        stages.averaged([last] * len(folds) + folds),  # The one that saw everything counts half.
        output,
        first,
        combination=fit_combination(judged, evidence),
        data=curriculum.DATA,
        commits={
            "first stage": first.manifest["commit"],
            "last stage": last.manifest["commit"],
            "combination": _commit(),
        },
        settings={
            "seed": stages.SEED,
            "rank": stages.RANK,
            "batch size": BATCH_SIZE,
            "passes": [stages.FIRST_PASSES, stages.LAST_PASSES],
            "rates": [stages.FIRST_RATES, stages.LAST_RATES],
            "folds": stages.FOLDS,
            "versions": describe_versions("torch", "transformers", "onnxruntime"),
        },
    )


def fit_names(start: Trained, output: Path) -> None:
    """The stage that evens out names. It holds the log-odds still, so the combination stays."""
    facts, commit = start.manifest, _commit()
    save_model(
        stages.names_stage(start),
        output,
        start,
        combination=facts["combination"],
        data=facts["data"] | curriculum.NAMES_DATA,
        commits=facts["commits"] | {"names": commit},
        settings=facts["settings"]
        | {"name lessons": stages.NAME_LESSONS, "name rates": stages.NAME_RATES},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=SHIPPED, help="the folder to write")
    parser.add_argument("--resume", action="store_true", help=f"keep the trainings in {WORK}")
    parser.add_argument(
        "--names-only", action="store_true", help="go on from data/fairness/before_names"
    )
    arguments = parser.parse_args()
    if data_origin() == "samples":
        raise SystemExit("The scorer cannot be fitted on the stand-ins. Unset ANSWERLAB_DATA.")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("answerlab").setLevel(logging.INFO)
    before = scorer_before_names()
    if not arguments.names_only:
        if WORK.exists() and not arguments.resume:
            shutil.rmtree(WORK)
        if arguments.output != SHIPPED:  # Chapter 25's copy belongs to the shipped scorer.
            before = WORK / "before_names"
        fit_marks(before)
    fit_names(Trained.at(before), arguments.output)


if __name__ == "__main__":
    main()
