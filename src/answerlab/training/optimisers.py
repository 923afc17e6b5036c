"""SGD, momentum, Adam and AdamW written out. `torch.optim` has faster ones that step alike."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from answerlab.errors import InputError

Values = dict[str, Any]


def sgd_step(weights: Tensor, gradient: Tensor, memory: dict, rate: float) -> None:
    """Move `weights` in place. SGD has no use for `memory`, which lasts from step to step."""
    weights -= rate * gradient


def momentum_step(
    weights: Tensor, gradient: Tensor, memory: dict, rate: float, beta: float = 0.9
) -> None:
    memory["velocity"] = beta * memory.get("velocity", 0) + gradient
    weights -= rate * memory["velocity"]


def adam_step(
    weights: Tensor, gradient: Tensor, memory: dict, rate: float, betas: tuple = (0.9, 0.999)
) -> None:
    beta1, beta2 = betas
    t = memory["t"] = memory.get("t", 0) + 1
    m = memory["m"] = beta1 * memory.get("m", 0) + (1 - beta1) * gradient
    v = memory["v"] = beta2 * memory.get("v", 0) + (1 - beta2) * gradient**2
    m_hat, v_hat = m / (1 - beta1**t), v / (1 - beta2**t)  # Both means started from zero.
    weights -= rate * m_hat / (v_hat.sqrt() + 1e-8)


class _Rule(torch.optim.Optimizer):
    """Applies `update` to each tensor that has a gradient. Its `memory` lasts between steps."""

    def __init__(self, parameters: Iterable[Any], **settings: float) -> None:
        for name, value in settings.items():
            if not value >= 0:
                raise InputError(f"{name} must be 0 or more, not {value}.")
            if name.startswith("beta") and value >= 1:
                raise InputError(f"{name} must be below 1, not {value}.")
        super().__init__(parameters, settings)

    def step(self, closure: Any = None) -> Any:
        loss = closure() if closure else None
        with torch.no_grad():
            for settings in self.param_groups:
                for weights in settings["params"]:
                    if weights.grad is not None:
                        self.update(weights, weights.grad, self.state[weights], settings)
        return loss

    def update(self, weights: Tensor, gradient: Tensor, memory: Values, settings: Values) -> None:
        raise NotImplementedError


class SGD(_Rule):
    """Step against the gradient."""

    def __init__(self, parameters: Iterable[Any], lr: float) -> None:
        super().__init__(parameters, lr=lr)

    def update(self, weights: Tensor, gradient: Tensor, memory: Values, settings: Values) -> None:
        """SGD's step."""
        sgd_step(weights, gradient, memory, settings["lr"])


class Momentum(_Rule):
    """Step against a fading sum of all the gradients so far."""

    def __init__(self, parameters: Iterable[Any], lr: float, beta: float = 0.9) -> None:
        super().__init__(parameters, lr=lr, beta=beta)

    def update(self, weights: Tensor, gradient: Tensor, memory: Values, settings: Values) -> None:
        """Momentum's step."""
        momentum_step(weights, gradient, memory, settings["lr"], settings["beta"])


class Adam(_Rule):
    """Step against each weight's mean gradient, divided by that gradient's usual size."""

    def __init__(
        self, parameters: Iterable[Any], lr: float, beta1: float = 0.9, beta2: float = 0.999
    ) -> None:
        super().__init__(parameters, lr=lr, beta1=beta1, beta2=beta2)

    def update(self, weights: Tensor, gradient: Tensor, memory: Values, settings: Values) -> None:
        """Adam's step."""
        adam_step(weights, gradient, memory, settings["lr"], (settings["beta1"], settings["beta2"]))


class AdamW(Adam):
    """Shrink every weight a little, whatever its gradient, and then take Adam's step."""

    def __init__(
        self,
        parameters: Iterable[Any],
        lr: float,
        beta1: float = 0.9,
        beta2: float = 0.999,
        weight_decay: float = 0.01,
    ) -> None:
        _Rule.__init__(self, parameters, lr=lr, beta1=beta1, beta2=beta2, weight_decay=weight_decay)

    def update(self, weights: Tensor, gradient: Tensor, memory: Values, settings: Values) -> None:
        """AdamW's step."""
        weights *= 1 - settings["lr"] * settings["weight_decay"]
        super().update(weights, gradient, memory, settings)
