"""Quora's pairs as a search task: a pile of questions, and queries with a duplicate in it."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from answerlab.corpora.quora import load_quora
from answerlab.errors import InputError


def duplicate_groups(pairs: pd.DataFrame) -> pd.Series:
    """A number for each question. Questions that a chain of duplicates joins have the same one."""
    numbers, texts = pd.factorize(pd.concat([pairs["question1"], pairs["question2"]]))
    first, second = numbers.reshape(2, -1)[:, pairs["label"].to_numpy() == 1]
    links = coo_array((np.ones(len(first)), (first, second)), shape=(len(texts), len(texts)))
    return pd.Series(connected_components(links, directed=False)[1], index=texts)


def _load_pairs() -> tuple[pd.DataFrame, pd.Series]:
    splits = [load_quora(split).assign(split=split) for split in ("train", "dev", "test")]
    pairs = pd.concat(splits, ignore_index=True).query("question1 != question2")
    groups = duplicate_groups(pairs)
    return pairs.assign(group=pairs["question1"].map(groups)), groups


def load_quora_search(size: int, dev: int, test: int, seed: int = 0) -> dict[str, pd.DataFrame]:
    """Tables `pile`, `dev` and `test`, of at most these sizes. Columns: `text` and `group`.

    No query is in the pile, each has a duplicate there, and no two are of one group. The pile is
    shuffled.
    """
    if min(dev, test) < 1 or size < dev + test:
        raise InputError("Ask for at least one query of each kind, and a pile as large as both.")
    pairs, groups = _load_pairs()
    duplicates = pairs.query("label == 1 and split != 'train'").sample(frac=1, random_state=seed)
    # Shuffle again: a question that is often asked has hundreds of pairs, so one is near the top.
    duplicates = duplicates.drop_duplicates("group").sample(frac=1, random_state=seed)
    asked = {k: duplicates[duplicates["split"] == k][:n] for k, n in (("dev", dev), ("test", test))}
    chosen = pd.concat(asked.values())
    others = groups.drop([*chosen["question1"], *chosen["question2"]])
    others = others.sample(frac=1, random_state=seed)[: size - len(chosen)]
    pile = pd.concat([groups[chosen["question2"]], others]).sample(frac=1, random_state=seed)
    texts = {"pile": pile.index} | {split: rows["question1"] for split, rows in asked.items()}
    return {
        name: pd.DataFrame({"text": list(column), "group": groups[column].to_numpy()})
        for name, column in texts.items()
    }


def load_quora_training(longest: int = 60) -> dict[str, pd.DataFrame]:
    """Questions of at most `longest` characters, for contrastive training.

    `train` has pairs of duplicates, `pool` the `text` and `group` of every training question, and
    `dev` labelled pairs. No question of `dev`, or known duplicate of one, is in the other two.
    """
    pairs, groups = _load_pairs()
    pairs = pairs[np.maximum(pairs["question1"].str.len(), pairs["question2"].str.len()) <= longest]
    dev, train = (pairs[pairs["split"] == split] for split in ("dev", "train"))
    held_out = groups[[*dev["question1"], *dev["question2"]]]
    pool = groups[pd.concat([train["question1"], train["question2"]]).unique()]
    pool = pool[~pool.isin(held_out)]
    train = train[(train["label"] == 1) & ~train["group"].isin(held_out)]
    return {
        "train": train[["question1", "question2", "group"]].reset_index(drop=True),
        "pool": pd.DataFrame({"text": pool.index, "group": pool.to_numpy()}),
        "dev": dev[["question1", "question2", "label"]].reset_index(drop=True),
    }
