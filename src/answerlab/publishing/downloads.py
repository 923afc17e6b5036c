"""Fetch everything that the chapters need, before a class."""

import re
from contextlib import suppress
from pathlib import Path

from answerlab.corpora.sources import data_set_names, fingerprint
from answerlab.errors import DataUnavailableError, InputError, ModelUnavailableError
from answerlab.revisions import DATA_SET_REVISIONS, MODEL_REVISIONS
from answerlab.sentences.loading import load_model, load_tokenizer
from answerlab.sentences.saved import saved_pooling

PUBLISHERS = (
    "albert|cross-encoder|distilbert|FacebookAI|google|google-bert|HuggingFaceTB"
    "|sentence-transformers"
)
HUB_ID = re.compile(rf'(?:"|^)((?:{PUBLISHERS})/[\w.-]+)', re.MULTILINE)


def named_models(root: Path) -> list[str]:
    """The models that the notebooks and the scorer name. Those of `full` are among them."""
    files = [*root.glob("notebooks/*.ipynb"), *root.glob("src/answerlab/scoring/**/*.py")]
    files += root.glob("data/published/thesis_4_*.csv")  # The lists of chapters 10 and 11.
    named = {name for file in files for name in HUB_ID.findall(file.read_text("utf-8"))}
    return sorted(named - DATA_SET_REVISIONS.keys())


def download_all(root: Path) -> list[str]:
    """Download every data set and model; return what could not be had."""
    missing = []
    for name in data_set_names():
        print(f"Data set {name}", flush=True)
        try:
            fingerprint([name])
        except DataUnavailableError as error:
            missing.append(str(error))
    for name in named_models(root):
        print(f"Model {name}", flush=True)
        try:
            # Cells that call a library by a model's name ask for `main`. Equal files are kept once.
            for revision in {MODEL_REVISIONS.get(name) or "main", "main"}:
                # As stored: in 32 bits, the largest model would need 7 GB just to be fetched.
                load_model(name, dtype="auto", revision=revision)
                load_tokenizer(name, revision=revision)
            with suppress(InputError):  # The files are fetched even if we lack their pooling.
                saved_pooling(name)
        except ModelUnavailableError as error:
            missing.append(str(error))
    return missing
