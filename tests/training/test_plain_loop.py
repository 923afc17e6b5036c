"""The plain loop against transformers' own parts, and chapter 12's cells without the package."""

import copy
import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import torch
from transformers import (
    BertConfig,
    BertForSequenceClassification,
    BertModel,
    BertTokenizer,
    DataCollatorWithPadding,
    Trainer,
    TrainingArguments,
)

from answerlab.errors import InputError
from answerlab.publishing.notebooks import code_cells, read_notebook, tags
from answerlab.training.plain_loop import PairDataset, fit, pad_batch, predict

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "12_training_in_pytorch.ipynb"
ROWS = [("a b c", "a", 0), ("b", "c", 1), ("c c", "b a b a", 2), ("a", "c b", 1), ("b a", "a", 0)]
LABELS = ["entailment", "neutral", "contradiction"]


def tokenizer(pad_id=0):
    tokens = ["[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "b", "c"]
    tokens.insert(pad_id, "[PAD]")
    return BertTokenizer(vocab={token: i for i, token in enumerate(tokens)})


def bert(kind=BertForSequenceClassification, dropout=0.0, labels=3):
    torch.manual_seed(0)
    sizes = {"hidden_size": 24, "intermediate_size": 8, "num_hidden_layers": 1, "vocab_size": 8}
    dropouts = {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": dropout}
    return kind(BertConfig(**sizes, **dropouts, num_labels=labels, initializer_range=0.3))


@pytest.fixture
def pairs():
    return PairDataset(ROWS, tokenizer())


@pytest.mark.parametrize("pad_id", [0, 2])
def test_padding_equals_the_librarys(pad_id):
    examples = list(PairDataset(ROWS, tokenizer(pad_id)))
    theirs = DataCollatorWithPadding(tokenizer(pad_id))(copy.deepcopy(examples))
    torch.testing.assert_close(pad_batch(examples, pad_id), dict(theirs))


def test_a_long_pair_is_cut():
    assert len(PairDataset([("a " * 50, "b", 0)], tokenizer(), 10)[0]["input_ids"]) == 10


def test_the_loop_takes_the_same_steps_as_the_trainer(pairs, tmp_path):
    ours, theirs = bert(), bert()
    fit(ours, pairs, pad_batch, 3e-3, epochs=20, batch_size=5)  # One batch, so no order matters.
    settings = TrainingArguments(
        tmp_path,
        num_train_epochs=20,
        per_device_train_batch_size=5,
        warmup_steps=2,
        save_strategy="no",
        report_to="none",
        use_cpu=True,
    )
    optimisers = torch.optim.AdamW(theirs.parameters(), 3e-3), None
    collate = DataCollatorWithPadding(tokenizer())
    Trainer(theirs, settings, collate, train_dataset=pairs, optimizers=optimisers).train()
    logits = partial(predict, dataset=pairs, collate=pad_batch)
    torch.testing.assert_close(logits(ours), logits(theirs), atol=1e-4, rtol=0)
    assert not torch.allclose(logits(ours), logits(bert()), atol=0.1)


def test_each_epoch_meets_every_row_in_a_new_order_with_dropout_on(pairs):
    model, seen, modes = bert(), [], []

    def collate(examples):
        seen.extend(tuple(example["input_ids"]) for example in examples)
        modes.append(model.training)
        return pad_batch(examples)

    losses = fit(model, pairs, collate, 1e-3, 2, 2, lambda each: modes.append(each.training))
    assert len(losses) == 6 and modes == [True, True, True, False] * 2
    assert seen[:5] != seen[5:] and len(set(seen[:5])) == 5 and set(seen[:5]) == set(seen[5:])


def test_predictions_equal_those_of_each_pair_alone(pairs):
    model = bert(dropout=0.5).train()
    together = predict(model, pairs, pad_batch, batch_size=2)
    alone = [model(**tokenizer()(a, b, return_tensors="pt")).logits for a, b, _ in ROWS]
    torch.testing.assert_close(together, torch.cat(alone))
    assert not together.requires_grad


def test_ratings_can_be_learned_too():
    rated = PairDataset([(a, b, label / 2) for a, b, label in ROWS], tokenizer())
    losses = fit(bert(labels=1), rated, pad_batch, 1e-2, epochs=40)
    assert losses[-1] < losses[0] / 10


def test_slips_are_named(pairs):
    with pytest.raises(InputError, match="a number as the label"):
        PairDataset([("a", "b", "neutral")], tokenizer())
    with pytest.raises(InputError, match="empty"):
        predict(bert(), [], pad_batch)
    with pytest.raises(InputError, match="epochs must be at least 1"):
        fit(bert(), pairs, pad_batch, 1e-3, epochs=0)
    with pytest.raises(InputError, match="diverged"):
        fit(bert(), pairs, pad_batch, 1e30, epochs=5)


def cells(*marks):
    """For each mark, the first cell on the chapter's page that holds it."""
    page = [c.source for c in code_cells(read_notebook(NOTEBOOK)) if "bookkeeping" not in tags(c)]
    return "\n".join(next(source for source in page if mark in source) for mark in marks)


RELOAD = """
import json, sys
sys.modules["answerlab"] = None  # Any import of it now fails.
import torch
from torch import nn
from transformers import pipeline

pairs = [{"text": a, "text_pair": b} for a, b, _ in json.loads(sys.argv[1])]
scores = pipeline("text-classification", model="our-nli", top_k=None, device="cpu")(pairs)
exec(sys.argv[2])
saved, small = torch.load("small.pt"), SmallNetwork()
small.load_state_dict(saved["weights"])
logits = small((torch.load("raw.pt") - saved["mean"]) / saved["spread"])["logits"]
print(json.dumps([scores, logits.tolist(), saved["labels"]]))
"""
TRAIN = """
from transformers import AutoTokenizer

device = "cpu"
model, _ = fine_tuned(toy_rows, epochs=10)
features = (raw["train"] - raw["train"].mean(dim=0)) / raw["train"].std()
gold = {"dev": torch.tensor([0, 1, 2, 1, 0])}
vectors = {"dev": StackDataset(features=features, labels=gold["dev"])}
runs = {"No penalty": small_run(vectors["dev"], 1e-3, 2)}
free = pd.DataFrame({"dev": [loss_on("dev", each) for each in runs["No penalty"]]})
"""


@pytest.mark.slow
def test_what_the_chapters_cells_train_reloads_in_a_new_process(pairs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bert(BertModel, dropout=0.1).save_pretrained("encoder")
    torch.save(raw := torch.randn(5, 768), "raw.pt")
    names = {"MINILM": "encoder", "LABELS": LABELS, "seed": 0, "raw": {"train": raw}}
    names |= {"tokenizer": tokenizer(), "toy_rows": ROWS, "toy": pairs}
    loop = cells("import deepcopy", "class PairDataset", "def pad_batch", "def fit", "def predict")
    models = cells("def fine_tuned", "def cross_entropy", "class SmallNetwork", "def small_run")
    exec("\n".join([loop, models, TRAIN, cells("model.save_pretrained", "torch.save")]), names)

    command = [sys.executable, "-c", RELOAD, json.dumps(ROWS), cells("class SmallNetwork")]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    scores, logits, labels = json.loads(output.splitlines()[-1])

    for got, expected in zip(scores, predict(names["model"], pairs, pad_batch), strict=True):
        by_name = dict(zip(LABELS, expected.softmax(0).tolist(), strict=True))
        assert {each["label"]: each["score"] for each in got} == pytest.approx(by_name, abs=1e-5)
    torch.testing.assert_close(torch.tensor(logits), names["stopped"](names["features"])["logits"])
    assert labels == LABELS
