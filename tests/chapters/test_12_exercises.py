from pathlib import Path

import pytest

from answerlab.publishing.notebooks import code_cells, read_notebook

CHAPTER = "12_training_in_pytorch"
NOTEBOOK = Path(__file__).parents[2] / "notebooks" / f"{CHAPTER}.ipynb"
WEIGHT = ' * len(batch["labels"]) / count'
CLIP = "    nn.utils.clip_grad_norm_(model.parameters(), 1.0)\n"
SHUFFLE = 'gold["train"][torch.randperm(len(gold["train"]))]'
# Random features, in place of MiniLM's.
DATA = """
torch.manual_seed(1)
device, best_rate, epochs = "cpu", 3e-3, 10
features = {split: torch.randn(30, 768) for split in ("train", "dev")}
gold = {split: torch.arange(30) % 3 for split in features}
vectors = {k: StackDataset(features=features[k], labels=gold[k]) for k in features}
"""


@pytest.fixture
def given():
    sources = [cell.source for cell in code_cells(read_notebook(NOTEBOOK))]
    wanted = [s for s in sources if s.startswith(("class SmallNetwork", "def small_run"))]
    return "\n".join([DATA, *wanted])


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_solution_passes(attempt, given, number):
    assert attempt(CHAPTER, number, given=given).endswith("correct.")


@pytest.mark.parametrize(
    ("number", "change", "diagnosis"),
    [
        (1, ("return gradient", "return gradient[label]"), "shaped as"),
        (1, ("return gradient", "return -gradient"), "downhill"),
        (1, ("logits.softmax(0)", "logits"), "wrong labels' entries"),
        (1, ("gradient[label] -=", "gradient -="), "every label as the true one"),
        (1, ("-= 1", "+= 1"), "true label's entry"),
        (2, (WEIGHT, ""), "sum of the batches"),
        (2, (WEIGHT, " / len(batches)"), "holds more examples"),
        (2, ("optimiser.zero_grad()", "pass"), "not cleared"),
        (2, ("loss.backward()", "optimiser.zero_grad(); loss.backward()"), "only the last"),
        (2, ("    optimiser.step()", "    pass"), "exactly once"),
        (2, ("loss.backward()", "loss.backward(); optimiser.step()"), "exactly once"),
        (2, ("loss.backward()", "pass"), "its own backward"),
        (2, (CLIP, ""), "was not clipped"),
        (2, (CLIP, "    " + CLIP), "and when?"),
        (2, ("loss.item()", "loss"), "plain number"),
        (2, ("return total", "return total / len(batches)"), "not the mean loss"),
        (3, ("epochs)[-1]", "epochs)"), "one network"),
        (3, ("0.33", "None"), "write a number"),
        (3, ("0.33", "33"), "from 0 to 1"),
        (3, (SHUFFLE, 'gold["train"]'), "old order"),
        (3, (SHUFFLE, "torch.randint(2, (30,))"), "Do not draw new"),
        (3, ("small_run(nonsense", 'small_run(vectors["train"]'), "did not learn"),
    ],
)
def test_a_slip_is_named(attempt, given, number, change, diagnosis):
    assert diagnosis in attempt(CHAPTER, number, change=change, given=given)
