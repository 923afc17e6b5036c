import pandas as pd
import pytest

from answerlab.errors import ModelUnavailableError
from answerlab.evaluation.intervals import Estimate
from answerlab.experiments.plan import LongRun, Part, Row


class Trainings:
    """A toy long run of three trainings, which notes the parts that are called."""

    def __init__(self):
        self.called, self.faults, self.texts = [], {}, ["a", "b"]
        self.run = LongRun(
            name="toy",
            chapter="99_toy",
            metric="Accuracy",
            settings={"sizes": (100, 1000, 10_000), "seed": 0},
            tiny={},
            load=lambda settings: {"test": pd.DataFrame({"text": self.texts})},
            parts=lambda settings: [self.part(size) for size in settings["sizes"]],
            quoted=lambda: [Row("BERT", 0.9, training_pairs=100_000)],
            short=lambda figures: [Row("BERT", figures["BERT"], 500, training_pairs=50)],
        )

    def part(self, size):
        def measure(tables):
            self.called.append(size)
            if size in self.faults:
                raise self.faults[size]
            value = {100: 0.6, 1000: 0.8}.get(size, 0.898)
            return [Row("BERT", Estimate(value, value - 0.01, value + 0.01), 5000, True, size, 0)]

        return Part(f"BERT, {size} pairs", measure)

    def lose_model(self, size):
        self.faults[size] = ModelUnavailableError("There is no folder /home/anna/bert.")
        self.faults[size].__cause__ = OSError()


@pytest.fixture
def toy():
    return Trainings()
