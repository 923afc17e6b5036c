"""Chapter 23's stages of a search, with thousands of queries."""

from functools import partial

import numpy as np
import pandas as pd

from answerlab.corpora.quora_search import load_quora_search
from answerlab.evaluation.retrieval import judge_ranking, mean_interval
from answerlab.experiments.plan import Figures, LongRun, Part, Row, Settings, Tables
from answerlab.sentences.encoders import BiEncoder, CrossEncoder
from answerlab.sentences.retrieval import fuse, rerank, search
from answerlab.words.bm25_vectors import bm25_index

BI, CROSS = "sentence-transformers/all-MiniLM-L6-v2", "cross-encoder/ms-marco-MiniLM-L6-v2"
RERANKED = ("BM25", "Fused")
STEPS = [
    ("Bi-encoder", "BM25"),
    ("Fused", "Bi-encoder"),
    ("BM25, reranked", "BM25"),
    ("Fused, reranked", "Fused"),
    ("Fused, reranked", "Bi-encoder"),
]


def _load(settings: Settings) -> Tables:
    return load_quora_search(settings["pile"], settings["dev"], settings["test"], settings["seed"])


def _rankings(queries: list[str], pile: list[str], depth: int) -> dict[str, np.ndarray]:
    count_words, index = bm25_index(pile)
    encoder, cross = BiEncoder.load(BI), CrossEncoder.load(CROSS).frozen

    def judge(pairs: list[tuple[str, str]]) -> list[float]:  # Logits: a sigmoid would make ties.
        first, second = zip(*pairs, strict=True)
        return cross.map(lambda batch: cross.model(**batch).logits[:, 0].tolist(), first, second)

    found = {
        "BM25": search(count_words(queries), index, 100),
        "Bi-encoder": search(encoder.embed(queries), encoder.embed(pile).T, 100),
    }
    found["Fused"] = fuse([found["Bi-encoder"], found["BM25"]])
    for name in RERANKED:
        found[f"{name}, reranked"] = rerank(found[name], queries, pile, judge, depth)
    return found


def _rows(split: str, judged: dict[str, pd.DataFrame], settings: Settings) -> list[Row]:
    figures = {f"{name}: MRR@10": table["MRR@10"] for name, table in judged.items()}
    if split == "dev":
        figures = {f"{label} on dev": values for label, values in figures.items()}
    else:
        for first, second in STEPS:
            gain = judged[first]["MRR@10"] - judged[second]["MRR@10"]
            figures[f"{first} minus {second}: MRR@10"] = gain
        for k in (1, 10, 100):  # Reranking changes nothing from its depth on.
            names = [name for name in judged if k < settings["depth"] or "reranked" not in name]
            figures |= {f"{name}: Recall@{k}": judged[name][f"Recall@{k}"] for name in names}
    return [
        Row(label, mean_interval(values, seed=settings["seed"]), len(values))
        for label, values in figures.items()
    ]


def _measure(settings: Settings, tables: Tables) -> list[Row]:
    queries, pile = pd.concat([tables["dev"], tables["test"]], ignore_index=True), tables["pile"]
    rankings = _rankings(list(queries["text"]), list(pile["text"]), settings["depth"])
    judged = {name: judge_ranking(ranking, queries, pile) for name, ranking in rankings.items()}
    border = len(tables["dev"])
    dev = {name: table[:border] for name, table in judged.items()}
    test = {name: table[border:] for name, table in judged.items()}
    return _rows("dev", dev, settings) + _rows("test", test, settings)


def _parts(settings: Settings) -> list[Part]:  # One, so that the pile is embedded once.
    return [Part("Every stage", partial(_measure, settings))]


def _short(figures: Figures) -> list[Row]:
    return [Row(label, figure) for label, figure in figures.items() if ": MRR@" in label] + [
        Row(label, figure) for label, figure in figures.items() if ": Recall@" in label
    ]


LONG_RUN = LongRun(
    name="search",
    chapter="23_search",
    metric="Recall and MRR",
    settings={"pile": 100_000, "dev": 900, "test": 4000, "depth": 10, "seed": 0},
    tiny={"pile": 30, "dev": 3, "test": 4, "depth": 2},
    load=_load,
    parts=_parts,
    quoted=list,
    short=_short,
)
