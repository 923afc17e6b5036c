"""The plain training loop and its data, as chapter 12 builds them.

A model takes a batch's entries as keyword arguments, and returns a mapping with "loss" and
"logits", as the models of transformers do.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset
from transformers import get_linear_schedule_with_warmup

from answerlab.errors import InputError
from answerlab.training.rows import check_labelled_pairs


class PairDataset(Dataset):
    """Rows of (sentence, sentence, label). Each is tokenised when it is asked for."""

    def __init__(self, rows: Sequence, tokenizer: Any, max_tokens: int = 128) -> None:
        check_labelled_pairs(rows)
        self.rows, self.tokenizer, self.max_tokens = rows, tokenizer, max_tokens

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> dict[str, Any]:
        first, second, label = self.rows[index]
        tokens = self.tokenizer(first, second, truncation=True, max_length=self.max_tokens)
        return {**tokens, "labels": label}


def pad_batch(examples: list[dict], pad_id: int = 0) -> dict[str, Tensor]:
    """Stack examples into tensors, padded on the right. `pad_id` is the padding token's id."""
    longest = max(len(example["input_ids"]) for example in examples)
    batch = {key: [example[key] for example in examples] for key in examples[0]}
    for key in batch.keys() - {"labels"}:
        filler = pad_id if key == "input_ids" else 0
        batch[key] = [row + [filler] * (longest - len(row)) for row in batch[key]]
    return {key: torch.tensor(rows) for key, rows in batch.items()}


def _check_sizes(dataset: Any, **counts: int) -> None:
    if len(dataset) == 0:
        raise InputError("The data set is empty. Give at least one example.")
    for name, count in counts.items():
        if count < 1:
            raise InputError(f"{name} must be at least 1, not {count}.")


def fit(
    model: nn.Module,
    dataset: Dataset,
    collate: Callable,
    rate: float,
    epochs: int = 1,
    batch_size: int = 16,
    after_epoch: Callable = lambda model: None,
) -> list[float]:
    """Train `model` in place, and return the loss at each step."""
    _check_sizes(dataset, epochs=epochs, batch_size=batch_size)
    loader = DataLoader(dataset, batch_size, shuffle=True, collate_fn=collate)
    device, steps, losses = next(model.parameters()).device, epochs * len(loader), []
    optimiser = torch.optim.AdamW(model.parameters(), lr=rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
    for _ in range(epochs):
        model.train()  # Dropout on.
        for batch in loader:
            loss = model(**{key: value.to(device) for key, value in batch.items()})["loss"]
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), max_norm=1.0)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
            if not math.isfinite(losses[-1]):
                raise InputError("Training diverged. Lower the learning rate, and check the data.")
        after_epoch(model.eval())  # Dropout off.
    return losses


@torch.no_grad()
def predict(model: nn.Module, dataset: Dataset, collate: Callable, batch_size: int = 32) -> Tensor:
    """A row of logits for each example, in the data set's order."""
    _check_sizes(dataset, batch_size=batch_size)
    device, logits = next(model.parameters()).device, []
    model.eval()
    for batch in DataLoader(dataset, batch_size, collate_fn=collate):
        inputs = {key: value.to(device) for key, value in batch.items() if key != "labels"}
        logits.append(model(**inputs)["logits"].cpu())
    return torch.cat(logits)
