"""A long run whose labels name several measures is shown with a panel and a column for each."""

from dataclasses import replace

import matplotlib.pyplot as plt
import pytest

from answerlab.course import long_runs
from answerlab.experiments.comparison import Comparison
from answerlab.experiments.plan import Part, Row
from answerlab.experiments.running import carry_on

FIGURES = {"accuracy": 0.6, "Spearman": -0.3, "AUC": 0.9}


@pytest.fixture
def draw(tmp_path, monkeypatch):
    """A run's outputs, with the figure itself in place of its image."""

    def drawn(run):
        monkeypatch.setattr(long_runs, "compare", lambda _: Comparison.read(run, {}, tmp_path))
        return long_runs.draw("toy")

    monkeypatch.setattr(long_runs, "as_output", lambda _: plt.gcf())
    yield drawn
    plt.close("all")


@pytest.fixture
def run(toy):
    def part(size):
        rows = [Row(f"Joint: {name}", x, training_pairs=size) for name, x in FIGURES.items()]
        return Part(str(size), lambda _: rows)

    return replace(
        toy.run,
        parts=lambda _: [part(1000), part(100)],
        quoted=lambda: [
            Row(f"Joint: {name}", 2 * FIGURES[name], training_pairs=5000)
            for name in ("accuracy", "Spearman")
        ],
        short=lambda _: [],
    )


@pytest.fixture
def outputs(run, draw, tmp_path):
    list(carry_on(run, tmp_path))
    return draw(run)


def test_each_quoted_measure_has_an_axis_to_itself(outputs):
    drawn = {
        ax.get_ylabel(): [line.get_xydata().tolist() for line in ax.lines if len(line.get_xdata())]
        for ax in outputs[-1].axes
    }
    assert drawn == {
        "accuracy": [[[100, 0.6], [1000, 0.6]], [[5000, 1.2]]],
        "Spearman": [[[100, -0.3], [1000, -0.3]], [[5000, -0.6]]],
    }


def test_the_table_has_a_line_for_each_size_and_loses_no_other_measure(outputs):
    main, others = (output["data"]["text/plain"].splitlines() for output in outputs[:2])
    assert [line.split() for line in main[1:]] == [
        ["Joint", "100", "long", "run", "0.600", "-0.300"],
        ["Joint", "1,000", "long", "run", "0.600", "-0.300"],
        ["Joint", "5,000", "quoted", "1.200", "-0.600"],
    ]
    assert [line.split()[2:] for line in others[1:]] == [["AUC", "0.900"]] * 2


def test_seeds_are_drawn_as_their_mean_and_range(run, draw, tmp_path):
    found = [(10, 0, 0.25), (10, 1, 0.75), (100, 0, 0.75), (100, 1, 1.0)]
    rows = [Row("Joint", value, training_pairs=size, seed=seed) for size, seed, value in found]
    run = replace(run, parts=lambda _: [Part("all", lambda _: rows)], quoted=list)
    list(carry_on(run, tmp_path))
    (ax,) = draw(run)[-1].axes
    (line,) = (line for line in ax.lines if len(line.get_xdata()))
    assert line.get_xydata().tolist() == [[10, 0.5], [100, 0.875]]
    assert [bar.get_segments()[0][:, 1].tolist() for bar in ax.collections] == [
        [0.25, 0.75],
        [0.75, 1.0],
    ]
    assert ax.get_legend_handles_labels()[1] == ["Joint", "long run"]


def test_a_model_that_the_long_run_lacks_is_plotted_and_is_not_called_unrun(run, draw, tmp_path):
    quoted = [*run.quoted(), Row("LSTM: accuracy", 0.8, training_pairs=400)]
    short = [
        Row("LSTM: accuracy", 0.7, training_pairs=50),
        Row("Other: F1", 0.1, training_pairs=50),
        Row("Untrained: accuracy", 0.3),
    ]
    run = replace(run, quoted=lambda: quoted, short=lambda _: short)
    list(carry_on(run, tmp_path))
    top = draw(run)[-1].axes[0]
    points = [point for line in top.lines for point in line.get_xydata().tolist()]
    assert [50, 0.7] in points and [400, 0.8] in points
    assert top.get_legend_handles_labels()[1] == ["Joint", "LSTM", *long_runs.KINDS]
    table = Comparison.read(run, {}, tmp_path).table().set_index("Model")
    assert table["Long run"]["LSTM: accuracy"] is None


def test_an_unmade_run_has_the_same_columns_and_says_that_it_is_unmade(run, draw):
    short = [Row(f"Joint: {name}", 0.5, training_pairs=50) for name in ("accuracy", "Spearman")]
    table, status = (x["data"]["text/plain"] for x in draw(replace(run, short=lambda _: short)))
    assert [line.split() for line in table.splitlines()[1:]] == [
        ["Joint", "50", "short", "run", "0.500", "0.500"],
        ["Joint", "5,000", "quoted", "1.200", "-0.600"],
    ]
    assert status == "The long run has not been made yet."
