"""Table 4.2 of the thesis: every inference model on SNLI test and MNLI-mismatched."""

import re
from functools import partial

from answerlab.corpora.nli import load_mnli, load_snli
from answerlab.evaluation.intervals import bootstrap
from answerlab.evaluation.metrics import accuracy
from answerlab.experiments.plan import Figures, LongRun, Part, Row, Settings, Tables, sampled
from answerlab.experiments.published import published_table
from answerlab.revisions import MODEL_REVISIONS
from answerlab.sentences.nli import NliModel

THESIS = published_table("thesis_4_2").set_index("model")
TEST_PAIRS = {"SNLI": 9824, "MNLI": 9832}  # Those that have an agreed label.
RECORDED_AS = re.compile(r"(?P<label>.+ on (?P<data>SNLI|MNLI)) \((?P<pairs>[\d,]+) pairs\)")


def _label(model: str, data: str) -> str:
    return f"{model.split('/')[1]} on {data}"


def _load(settings: Settings) -> Tables:
    whole = {"SNLI": load_snli("test"), "MNLI": load_mnli("test")}
    return {data: sampled(t, settings["pairs"], settings["seed"]) for data, t in whole.items()}


def _measure(model: str, data: str, settings: Settings, tables: Tables) -> list[Row]:
    pairs = tables[data]
    found = NliModel.load(model).probabilities(list(pairs["premise"]), list(pairs["hypothesis"]))
    estimate = bootstrap(
        accuracy, found.argmax(axis=1), pairs["label"], pairs["premise"], seed=settings["seed"]
    )
    return [Row(_label(model, data), estimate, len(pairs), len(pairs) == TEST_PAIRS[data])]


def _parts(settings: Settings) -> list[Part]:
    return [
        Part(_label(model, data), partial(_measure, model, data, settings))
        for model in sorted(settings["models"], key=THESIS["seconds"].get)
        for data in TEST_PAIRS
    ]


def _quoted() -> list[Row]:
    return [
        Row(_label(model, data), float(THESIS.loc[model, data.lower()]))
        for model in THESIS.index
        for data in TEST_PAIRS
    ]


def _short(figures: Figures) -> list[Row]:
    rows = []
    for found in filter(None, map(RECORDED_AS.fullmatch, figures)):
        pairs = int(found["pairs"].replace(",", ""))
        rows.append(
            Row(found["label"], figures[found[0]], pairs, pairs == TEST_PAIRS[found["data"]])
        )
    return rows


LONG_RUN = LongRun(
    name="thesis_4_2",
    chapter="11_natural_language_inference",
    metric="Accuracy",
    settings={
        "models": {model: MODEL_REVISIONS[model] for model in THESIS.index},
        "pairs": None,
        "seed": 0,
    },
    tiny={"models": ["cross-encoder/nli-deberta-v3-xsmall"], "pairs": 12},
    load=_load,
    parts=_parts,
    quoted=_quoted,
    short=_short,
)
