"""What each long run must hold, and its code at a tiny size."""

from pathlib import Path

import numpy as np
import pytest
from scipy.stats import spearmanr
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import pipeline

from answerlab.course.long_runs import compare
from answerlab.experiments import thesis_4_1, thesis_4_2
from answerlab.experiments.catalogue import all_long_runs, find_long_run
from answerlab.experiments.comparison import Comparison
from answerlab.experiments.records import long_runs_dir, read_record, stored_settings
from answerlab.experiments.running import carry_on

ROOT = Path(__file__).parents[2]
each_run = pytest.mark.parametrize("run", all_long_runs(), ids=lambda run: run.name)


@each_run
def test_a_run_is_shown_by_its_chapter_and_the_results_page(run):
    assert find_long_run(run.name) is run
    chapter = (ROOT / "notebooks" / f"{run.chapter}.ipynb").read_text("utf-8")
    assert f'show_long_run(\\"{run.name}\\")' in chapter
    assert f"generated/long_{run.name}.md" in (ROOT / "book" / "results.md").read_text("utf-8")
    assert compare(run.name).short, "the chapter has recorded none of the figures that it looks for"


@each_run
def test_a_runs_parts_have_their_own_names_and_its_record_has_its_settings(run):
    names = [part.name for part in run.parts(run.settings)]
    assert len(set(names)) == len(names) > 0
    record = read_record(run.name, long_runs_dir())
    assert not record or record["settings"] == stored_settings(run), f"make long RUN={run.name}"


@pytest.mark.slow
@each_run
def test_a_run_at_its_tiny_size(run, tmp_path, samples):
    list(carry_on(run.shrunk(), tmp_path))
    found = Comparison.read(run.shrunk(), {}, tmp_path)
    assert found.long and not found.waiting and not found.failed
    assert all(np.isfinite(row.value) and not row.whole_split for row in found.long)


def tiny_figures(run):
    run = run.shrunk()
    tables = run.load(run.settings)
    return tables, [part.measure(tables)[0].value for part in run.parts(run.settings)]


@pytest.mark.slow
def test_table_4_1_agrees_with_sentence_transformers_and_scipy(samples):
    tables, figures = tiny_figures(thesis_4_1.LONG_RUN)
    first, second, ratings = (list(column) for _, column in tables["test"].items())
    names = thesis_4_1.LONG_RUN.tiny["models"]
    bi, cross = SentenceTransformer(names[0]), CrossEncoder(names[1])
    outputs = (
        bi.similarity_pairwise(bi.encode(first), bi.encode(second)),
        cross.predict(list(zip(first, second, strict=True))),
    )
    assert figures == pytest.approx([spearmanr(x, ratings).statistic for x in outputs], abs=0.002)


@pytest.mark.slow
def test_table_4_2_agrees_with_the_pipeline(samples):
    tables, figures = tiny_figures(thesis_4_2.LONG_RUN)
    classify = pipeline("text-classification", thesis_4_2.LONG_RUN.tiny["models"][0])
    for pairs, figure in zip(tables.values(), figures, strict=True):
        said = classify(
            [{"text": p.premise, "text_pair": p.hypothesis} for p in pairs.itertuples()]
        )
        names = pairs["label"].map({0: "entailment", 1: "neutral", 2: "contradiction"})
        assert figure == pytest.approx((names == [each["label"] for each in said]).mean())


@pytest.mark.parametrize("module, rows", [(thesis_4_1, 13), (thesis_4_2, 10)])
def test_every_published_row_is_a_part(module, rows):
    run = module.LONG_RUN
    labels = {row.label for row in run.quoted()}
    assert {part.name for part in run.parts(run.settings)} == labels and len(labels) == rows


@pytest.mark.real_data
def test_the_whole_splits_are_read():
    first, second = (run.load(run.settings) for run in (thesis_4_1.LONG_RUN, thesis_4_2.LONG_RUN))
    assert len(first["test"]) == thesis_4_1.TEST_PAIRS
    assert {name: len(pairs) for name, pairs in second.items()} == thesis_4_2.TEST_PAIRS
