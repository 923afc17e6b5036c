"""The training loop."""

import logging
import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from answerlab.fitting.batches import Batch, batches, collate
from answerlab.fitting.examples import Example
from answerlab.fitting.loss import total_loss
from answerlab.fitting.network import Network, Outputs
from answerlab.scoring.pairs import Pair, PairEncoder

BATCH_SIZE = 24
WARM_UP = 0.04  # The share of the steps over which the rate rises.
HEAD_SPEED = 2.5  # The heads and hints start from nothing, so their rate is this much higher.
Group = TypeVar("Group")
log = logging.getLogger(__name__)


def forward(network: Network, batch: Batch) -> Outputs:
    """The network's outputs for a batch."""
    return Outputs(*network(network.table[batch.ids], batch.hints, batch.judged, batch.padding))


def descend(
    network: Network,
    groups: Sequence[Group],
    loss_of: Callable[[Group], Tensor],
    rates: tuple[float, float],
) -> list[float]:
    """A step for each group, as the rate falls from `rates[0]` to `rates[1]`. Returns each loss."""
    tensors = network.trained()
    lora = [tensor for name, tensor in tensors.items() if name.startswith("deberta.")]
    new = [tensor for name, tensor in tensors.items() if not name.startswith("deberta.")]
    optimiser = torch.optim.AdamW(
        [{"params": lora}, {"params": new}], betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    network.train()
    losses = []
    for step, group in enumerate(groups, start=1):
        rate = np.interp(step / len(groups), (0, WARM_UP, 1), (0, *rates))
        for settings, speed in zip(optimiser.param_groups, (1, HEAD_SPEED), strict=True):
            settings["lr"] = float(rate * speed)
        loss = loss_of(group)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(tensors.values(), 2.0)
        optimiser.step()
        losses.append(loss.item())
        if step % 100 == 0:
            log.info("Step %d of %d: loss %.3f", step, len(groups), np.mean(losses[-100:]))
    network.eval()
    return losses


def train(
    network: Network,
    passes: Sequence[Sequence[Example]],
    encode: PairEncoder,
    rates: tuple[float, float],
    seed: int,
) -> list[float]:
    """Go through each list of examples once, as the rate falls from `rates[0]` to `rates[1]`.

    Returns the loss of each step.
    """
    rng = random.Random(seed)
    groups = [group for examples in passes for group in batches(examples, encode, BATCH_SIZE, rng)]

    def loss_of(group: tuple[list[Example], list[Pair]]) -> Tensor:
        batch = collate(*group)
        return total_loss(forward(network, batch), batch)

    return descend(network, groups, loss_of, rates)
