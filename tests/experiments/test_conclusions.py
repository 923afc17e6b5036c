"""What the chapters and the results page say of their long runs, held to the records."""

from answerlab.course.long_runs import _measures, _models, compare
from answerlab.experiments.few_labels import gain_label


def figures(run):
    return {(row.label, row.training_pairs or row.seed): row for row in compare(run).long}


def figures_by_seed(run):
    rows = compare(run).long
    return {row.label: [each.figure for each in rows if each.label == row.label] for row in rows}


def test_only_the_order_with_adamw_holds():
    found = figures("thesis_5_1")

    def order(trials, seed):
        rows = [row for (label, s), row in found.items() if label.startswith(trials) and s == seed]
        return [row.label.split(": ")[1] for row in sorted(rows, key=lambda row: -row.value)]

    assert order("AdamW", 0)[0] == order("AdamW", 1)[0] == "learning rate"
    assert order("All", 0)[0] == order("All", 1)[-1] == "learning rate"


def test_the_joint_model_catches_up_and_keeps_its_cosines():
    found = figures("thesis_5_2")

    def gap(exam, size):
        return found[f"Unfrozen: {exam}", size].value - found[f"Joint: {exam}", size].value

    for exam in ("MNLI-matched accuracy", "MNLI-mismatched accuracy"):
        assert gap(exam, 3000) > 0.05 and max(abs(gap(exam, n)) for n in (12_000, 50_000)) < 0.01
    before, unfrozen, joint = (
        found[f"{recipe}: STS-B test Spearman", 50_000].value
        for recipe in ("Frozen", "Unfrozen", "Joint")
    )
    assert joint > before and 0.4 < unfrozen / before < 0.6


def test_more_pairs_gain_more_than_any_other_recipe():
    found = figures("thesis_5_2")

    def gain(change, size=12_000):
        label = "Unfrozen{}: MNLI-matched accuracy".format
        return found[label(change), size].value - found[label(""), 12_000].value

    assert round(gain(", three times the rate"), 2) == -0.05 and round(gain("", 50_000), 2) == 0.07
    assert round(gain(", half the rate"), 2) == -0.01
    assert max(abs(gain(", more passes over MNLI")), abs(gain(", no dropout"))) < 0.01


def test_lone_trials_stay_off_the_curve():
    comparison = compare("thesis_5_2")
    assert _models(comparison, _measures(comparison)) == ["Frozen", "Unfrozen", "Joint"]


def test_the_transformers_pass_the_lstm():
    found = figures("report_transformers")
    (lstm,) = (row.value for row in compare("report_transformers").short if "LSTM" in row.label)
    for model in ("BERT", "ALBERT"):
        assert abs(found[model, 4000].value - lstm) < 0.01
        assert found[model, 16_000].figure.low > lstm + 0.02


def outcomes(run):
    return compare(run).table().set_index("Finding")["Outcome"]


def test_only_the_large_effects_of_chapter_15_survive():
    found, outcome = figures_by_seed("seeds_15"), outcomes("seeds_15")
    head, units = "Fine-tuned, the BiLSTM head beats the plain head", "Frozen, 64 units beat 32"
    assert set(outcome.index[outcome != "survives"]) == {head, units} and len(outcome) == 6
    assert max(each.value for each in found[head]) > 0 > min(each.high for each in found[head])
    assert sorted(round(each.value, 2) for each in found[units]) == [0, 0.02, 0.02]


def test_the_forgetting_survives_but_its_size_is_luck():
    found, outcome = figures_by_seed("seeds_13"), outcomes("seeds_13")
    forgetting = "Unfrozen training lowers the STS-B score"
    remedies = ["A slow encoder beats unfrozen on STS-B", "Joint beats unfrozen on STS-B"]
    negation = [label for label in found if "helps the cosine with negation" in label]
    assert list(outcome[[forgetting, *remedies, *negation]]) == ["survives"] * 5
    (short,) = (row.figure for row in compare("seeds_13").short if row.label == forgetting)
    sizes = [each.value for each in found[forgetting]]
    assert max(sizes) - min(sizes) > 2 * (short.high - short.low)
    assert outcome["Joint training raises the STS-B score"] == "same sign, clear in 1 of 3"
    cost = found["Unfrozen beats joint on MNLI"]
    assert max(each.low for each in cost) < 0 and sum(each.high < 0 for each in cost) == 2


def test_only_the_tethered_recipe_teaches_negation_under_every_seed():
    found, outcome = figures_by_seed("negation"), outcomes("negation")
    for recipe in ("Tethered squares", "Tethered squares, 4 epochs"):
        aims = [f"{recipe}: beats guessing on our dev", f"{recipe}: loses under 0.02 on STS-B dev"]
        assert list(outcome[aims]) == ["survives"] * 2
        assert max(each.low for each in found[f"{recipe}: beats guessing on its new opposites"]) < 0
    worst, *others = sorted(each.value for each in found["Squares: beats guessing on our dev"])
    assert worst < -0.3 and min(others) > 0


def test_unlabelled_pairs_never_help_and_the_winner_depends_on_the_labels():
    found = figures_by_seed("few_labels")

    def gains(method, *sizes):
        return [gain for size in sizes for gain in found[gain_label(method, size)]]

    gan = gains("GAN-BERT", 50, 1000)
    assert len(gan) == 6 and sum(gain.high < 0 for gain in gan) == 5
    assert max(gain.value for gain in gan + gains("Self-training", 50, 1000)) <= 0
    worst, _, best = sorted(gains("GAN-BERT", 50), key=lambda gain: gain.value)
    assert (round(worst.value, 2), round(best.value, 2)) == (-0.08, -0.01) and worst.high < best.low
    assert min(gain.value for gain in gains("Frozen vectors", 50)) > 0.1
    assert all(g.high < 0 and round(g.value, 2) == -0.04 for g in gains("Frozen vectors", 1000))
    (overlap,) = found["Word overlap, with no labels"]
    assert abs(figures("few_labels")["Frozen vectors", 50].value - overlap.value) < 0.02


def test_more_queries_show_the_pipeline_to_be_worse_and_change_no_other_verdict():
    comparison = compare("search")
    short, long = (
        {row.label: row.figure for row in rows if " minus " in row.label}
        for rows in (comparison.short, comparison.long)
    )

    def verdict(gain):
        return (gain.low > 0) - (gain.high < 0)

    pipeline = "Fused, reranked minus Bi-encoder: MRR@10"
    assert [label for label in long if verdict(long[label]) != verdict(short[label])] == [pipeline]
    assert long[pipeline].high < 0 and round(long[pipeline].value, 2) == -0.03
    missed = [label for label, own in short.items() if not own.low < long[label].value < own.high]
    assert len(missed) == 2 and all("Bi-encoder" in label for label in missed)


def test_mining_survives_and_the_filter_and_the_temperature_do_not():
    found, more = figures_by_seed("hard_negatives"), ", with five times the pairs"

    def mean(label):
        return round(sum(each.value for each in found[label]) / 3, 2)

    mined, filtered = "Mined negatives beat in-batch", "Filtered negatives beat in-batch"
    survivors = {label for label, own in found.items() if min(each.low for each in own) > 0}
    with_more = {label + more for label in (mined, filtered, "Labelled pairs beat SimCSE")}
    assert survivors == {mined, filtered} | with_more
    assert (mean(mined), mean(mined + more)) == (0.01, 0.03)
    temperatures = [each for label in found if "temperature" in label for each in found[label]]
    assert len(temperatures) == 12 and all(each.low < 0 < each.high for each in temperatures)
    assert sum(each.low > 0 for each in found["SimCSE beats no training on STS-B" + more]) == 2
    assert all(-0.02 < each.value < 0 for each in found["SimCSE beats no training" + more])
    by_filter = found["Filtered negatives beat mined" + more]
    assert all(each.value < 0 for each in by_filter) and sum(e.high < 0 for e in by_filter) == 1
