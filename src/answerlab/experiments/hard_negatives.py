"""Chapter 23b's comparisons on Quora under three seeds: at its own size, and at five times that."""

from functools import partial

from answerlab.corpora.quora_search import load_quora_training
from answerlab.corpora.stsb import load_stsb
from answerlab.evaluation.benchmarks import pair_similarities
from answerlab.evaluation.intervals import paired_difference
from answerlab.evaluation.metrics import auc, spearman
from answerlab.experiments.findings import recorded_findings
from answerlab.experiments.plan import LongRun, Part, Row, Settings, Tables, sampled
from answerlab.experiments.small_encoders import fresh_network
from answerlab.training.contrastive_recipes import QUORA_RECIPES, follow_recipe
from answerlab.training.mining import mine_negatives
from answerlab.training.sbert import pair_cosines

BERT = "google-bert/bert-base-uncased"
FINDINGS = {
    "In-batch beats no training": ("In-batch", "Untrained"),
    "A temperature of 0.05 beats 1": ("In-batch", "Hot"),
    "A temperature of 0.05 beats 0.005": ("In-batch", "Cold"),
    "SimCSE beats no training": ("SimCSE", "Untrained"),
    "Labelled pairs beat SimCSE": ("In-batch", "SimCSE"),
    "Mined negatives beat in-batch": ("Mined", "In-batch"),
    "Filtered negatives beat in-batch": ("Filtered", "In-batch"),
    "Filtered negatives beat mined": ("Filtered", "Mined"),
}
ON_STSB = "SimCSE beats no training on STS-B"


def _load(settings: Settings) -> Tables:
    tables, seed = load_quora_training(), settings["seed"]
    return tables | {
        "dev": sampled(tables["dev"], settings["dev"], seed),
        "stsb": sampled(load_stsb("dev"), settings["stsb"], seed),
    }


def _measure(ending: str, seed: int, settings: Settings, tables: Tables) -> list[Row]:
    dev, stsb = tables["dev"], tables["stsb"]
    pairs = tables["train"].sample(frac=1, random_state=seed)[: settings["rows"][ending]]
    table, cosines, rated = mine_negatives(pairs, tables["pool"]), {}, {}
    for name in ("Untrained", *QUORA_RECIPES):
        network = fresh_network(BERT, num_hidden_layers=settings["layers"])
        if name in QUORA_RECIPES:
            follow_recipe(network, QUORA_RECIPES[name], table, settings["rate"], seed)
        cosines[name] = pair_cosines(network, list(dev["question1"]), list(dev["question2"]))
        if name in ("Untrained", "SimCSE"):
            rated[name] = pair_similarities(partial(pair_cosines, network), stsb)
    rows = []
    for label, (first, second) in FINDINGS.items():
        lead = paired_difference(auc, cosines[first], cosines[second], dev["label"], seed=seed)
        rows.append(Row(label + ending, lead, len(dev), seed=seed))
    lead = paired_difference(
        spearman, rated["SimCSE"], rated["Untrained"], stsb["score"], seed=seed
    )
    return [*rows, Row(ON_STSB + ending, lead, len(stsb), seed=seed)]


def _parts(settings: Settings) -> list[Part]:
    return [
        Part(f"Seed {seed}{ending}", partial(_measure, ending, seed, settings))
        for ending in settings["rows"]
        for seed in settings["seeds"]
    ]


LONG_RUN = LongRun(
    name="hard_negatives",
    chapter="23b_hard_negatives",
    metric="Difference in AUC on Quora dev, or in Spearman on STS-B dev",
    settings={
        "rows": {"": 640, ", with five times the pairs": 3200},  # By the ending of their labels.
        "layers": 2,
        "rate": 1e-4,
        "dev": 1000,
        "stsb": None,
        "seeds": [0, 1, 2],
        "seed": 0,
    },
    tiny={"rows": {"": 4}, "layers": 1, "dev": 12, "stsb": 8, "seeds": [0]},
    load=_load,
    parts=_parts,
    quoted=list,
    short=partial(recorded_findings, (*FINDINGS, ON_STSB)),
    findings=True,
)
