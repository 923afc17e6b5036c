"""Table 4.1 of the thesis: every similarity model on STS-B test."""

from functools import partial

from answerlab.corpora.stsb import load_stsb
from answerlab.evaluation.benchmarks import pair_similarities
from answerlab.evaluation.plain import bootstrap, spearman
from answerlab.experiments.plan import Figures, LongRun, Part, Row, Settings, Tables, sampled
from answerlab.experiments.published import published_table
from answerlab.revisions import MODEL_REVISIONS
from answerlab.sentences.encoders import BiEncoder, CrossEncoder

THESIS = published_table("thesis_4_1")
TEST_PAIRS = 1379


def _label(model: str, used_as: str) -> str:
    return f"{model.split('/')[1]} ({used_as})"


def _load(settings: Settings) -> Tables:
    return {"test": sampled(load_stsb("test"), settings["pairs"], settings["seed"])}


def _measure(model: str, used_as: str, settings: Settings, tables: Tables) -> list[Row]:
    method = BiEncoder.load(model) if used_as == "bi" else CrossEncoder.load(model)
    pairs = tables["test"]
    outputs = pair_similarities(method, pairs)
    estimate = bootstrap(spearman, outputs, pairs["score"], seed=settings["seed"])
    return [Row(_label(model, used_as), estimate, len(pairs), len(pairs) == TEST_PAIRS)]


def _parts(settings: Settings) -> list[Part]:
    chosen = THESIS[THESIS["model"].isin(list(settings["models"]))].sort_values("seconds")
    return [
        Part(_label(row.model, row.used_as), partial(_measure, row.model, row.used_as, settings))
        for row in chosen.itertuples()
    ]


def _quoted() -> list[Row]:
    return [Row(_label(row.model, row.used_as), row.spearman) for row in THESIS.itertuples()]


def _short(figures: Figures) -> list[Row]:
    """The chapter runs fewer models, but each on the whole split."""
    labels = [row.label for row in _quoted() if row.label in figures]
    return [Row(label, figures[label], TEST_PAIRS, whole_split=True) for label in labels]


LONG_RUN = LongRun(
    name="thesis_4_1",
    chapter="10_sts_benchmark",
    metric="Spearman's correlation",
    settings={
        "models": {model: MODEL_REVISIONS[model] for model in THESIS["model"]},
        "pairs": None,
        "seed": 0,
    },
    tiny={
        "models": [
            "sentence-transformers/all-MiniLM-L6-v2",
            "cross-encoder/stsb-distilroberta-base",
        ],
        "pairs": 20,
    },
    load=_load,
    parts=_parts,
    quoted=_quoted,
    short=_short,
)
