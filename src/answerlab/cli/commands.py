"""What each command does. Files are read and checked before any model loads."""

import json
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from answerlab import Scorer, calibrate
from answerlab.cli.destinations import check_destination
from answerlab.cli.outputs import Outputs
from answerlab.errors import InputError, ModelUnavailableError
from answerlab.marking.own_marks import read_own_marks
from answerlab.marking.points import award, check_own_marks, marks_to_learn
from answerlab.scoring.own_model import check_model_destination
from answerlab.scoring.result import UNMARKED
from answerlab.sheets.answers import Answers, read_answers
from answerlab.sheets.columns import Columns
from answerlab.sheets.entry import Entry
from answerlab.sheets.formats import STREAM, SUFFIXES
from answerlab.sheets.key_checks import (
    check_contradictions,
    check_languages,
    check_references,
    check_rules,
)
from answerlab.sheets.overview import counted, overview
from answerlab.sheets.results import describe_mistake, result_fields
from answerlab.sheets.rules import Rules, listed
from answerlab.sheets.sheet import Hints
from answerlab.sheets.summary import VERDICTS, Summary

Scale = tuple[float, float]
MOST_WARNINGS = 10


def _warn(warnings: list[str]) -> list[str]:
    for warning in warnings[:MOST_WARNINGS]:
        print(f"Warning: {warning}", file=sys.stderr)
    if len(warnings) > MOST_WARNINGS:
        rest = len(warnings) - MOST_WARNINGS
        print(f"Warning: {rest} more; `score --report` lists them all.", file=sys.stderr)
    return warnings


def _read(arguments: Namespace) -> Answers:
    chosen = defaultdict(list)
    for role, name in arguments.column:
        chosen[role].append(name)
    multiline = {"yes": True, "no": False}.get(arguments.multiline)
    hints, columns = Hints(arguments.sheet, arguments.encoding, multiline), Columns(chosen)
    answers = read_answers(arguments.answers, arguments.key, hints, columns)
    for note in (overview(answers), *answers.notes):
        print(note, file=sys.stderr)
    return answers


def _quick_checks(answers: Answers) -> list[str]:
    rows = [entry.question for entry in answers.usable]
    return answers.warnings + check_references(answers.questions) + check_rules(rows)


def _check_files(answers: Answers, scorer: Scorer) -> list[str]:
    """Print the warnings about the files, the quick ones before a model loads."""
    foreign = check_languages(answers.questions) if scorer.method == "full" else {}
    warnings = _warn(_quick_checks(answers) + list(foreign.values()))
    print(
        f"Checking the key and scoring {counted(len(answers.usable), 'answer')}...",
        file=sys.stderr,
    )
    english = [question for question in answers.questions if question not in foreign]
    return warnings + _warn(check_contradictions(english, scorer))


def _read_marks(
    arguments: Namespace, *, english_only: bool
) -> tuple[dict[Entry, float], Scale | None]:
    """The marks that a calibration or a fit can learn from, and their scale if it is known."""
    answers = _read(arguments)
    marks = marks_to_learn(answers, read_own_marks(answers))
    foreign = check_languages(answers.questions) if english_only else {}
    _warn(marks.warnings + _quick_checks(answers) + list(foreign.values()))
    kept = {entry: mark for entry, mark in marks.values.items() if entry.question not in foreign}
    if not kept:
        raise InputError(
            "No marked answer has references in English, so there is nothing to learn."
        )
    worst, best = arguments.scale or (0, 1)
    if not marks.are_shares:
        return kept, (worst, best) if arguments.scale else None
    print(
        "Each mark counts as its share of the question's points, "
        f"from {worst:g} for none to {best:g} for all.",
        file=sys.stderr,
    )
    on_scale = {entry: worst * (1 - share) + best * share for entry, share in kept.items()}
    return on_scale, (worst, best)


def _batch(entries: Collection[Entry]) -> dict[str, Any]:
    """The arguments that `score_batch` and `calibrate` share."""
    questions = [entry.question for entry in entries]
    return {
        "answers": [entry.answer for entry in entries],
        "references": [question.references for question in questions],
        "prompts": [question.prompt for question in questions],
        "wrong": [question.rules.wrong for question in questions],
        "required": [question.rules.required for question in questions],
        "form": [question.rules.form or "free" for question in questions],
    }


def _scorer(arguments: Namespace) -> Scorer:
    for flag, method in (("similarity", "baseline"), ("model", "full")):
        if getattr(arguments, flag) and arguments.method not in (None, method):
            raise InputError(f"--{flag} is for the {method} method. Leave out --method.")
    return Scorer(
        method=arguments.method,
        calibration=getattr(arguments, "calibration", None),
        spoken=arguments.spoken,
        similarity=arguments.similarity,
        model=arguments.model,
    )


def _score(arguments: Namespace) -> None:
    inputs = (arguments.answers, arguments.key, arguments.calibration)
    outputs = Outputs(
        arguments.output, arguments.report, arguments.marks, arguments.feedback, inputs
    )
    outputs.check_names()
    scorer, answers = _scorer(arguments), _read(arguments)
    entries, calibrated = answers.usable, scorer.calibration is not None
    outputs.check_room(answers, calibrated=calibrated)
    own = read_own_marks(answers, outputs.sheet)
    warnings = _warn(check_own_marks(answers.entries, own)) + _check_files(answers, scorer)
    results = dict(zip(entries, scorer.score_batch(**_batch(entries), progress=True), strict=True))
    marked = award(answers.entries, results, own, scorer.calibration)
    answers = replace(answers, entries=[item.entry for item in marked])
    summary = Summary({item.entry: item.result for item in marked if item.result})
    _warn(outputs.write(answers, marked, own, summary, warnings, calibrated=calibrated))
    lines = list(_describe(answers, summary))
    if count := sum(item.own is not None for item in marked):
        lines.append(f"Your own marks count for {counted(count, 'answer')}.")
    if outputs.is_workbook and any(item.points is None for item in marked):
        lines.append("Type your marks into the workbook's review sheet, save it, and score again.")
    *others, last = ("standard output" if path == STREAM else str(path) for path in outputs.paths)
    lines.append(f"Wrote {', '.join(others)}{' and ' * bool(others)}{last}.")
    print(*lines, sep="\n", file=sys.stderr if outputs.sheet == STREAM else sys.stdout)


def _describe(answers: Answers, summary: Summary) -> Iterable[str]:
    total, mean, mark = len(summary.results), summary.mean(), summary.mean("suggested_mark")
    yield f"{counted(total, 'answer')} to {counted(len(answers.questions), 'question')}:"
    for verdict, count in summary.verdicts().items():
        yield f"  {VERDICTS[verdict]:<15}{count:>6,}{count / total:>6.0%}"
    if mean is not None:
        yield f"Mean score {mean:.2f}" + ("." if mark is None else f"; mean mark {mark:.2f}.")
    if kinds := [f"{kind} ({count})" for kind, count, _ in summary.mistakes()[:3]]:
        yield f"Commonest mistakes: {', '.join(kinds)}."
    if review := summary.to_review():
        yield f"To review: {counted(len(review), 'answer')} (see the needs_review column)."
    if faulty := len(answers.entries) - len(summary.marked()):
        yield f"Not scored: {counted(faulty, 'answer')} (see the status column)."


def _calibrate(arguments: Namespace) -> None:
    output = arguments.output
    check_destination(output, (arguments.answers, arguments.key))
    if output.suffix.lower() in SUFFIXES:
        raise InputError(f"A calibration is not a sheet. Name it {output.stem}.json.")
    scorer = _scorer(arguments)
    marks, scale = _read_marks(arguments, english_only=scorer.method == "full")
    calibration = calibrate(
        **_batch(marks), marks=marks.values(), scale=scale, scorer=scorer, progress=True
    )
    calibration.save(output)
    _warn(list(calibration.warnings))
    errors = calibration.error_before, calibration.error_after
    scale = calibration.worst_mark, calibration.best_mark
    print(_describe_fit(calibration.answers, calibration.questions, scale, errors))
    own = [f" --{f} {path}" for f in ("model", "similarity") if (path := getattr(arguments, f))]
    print(f"Wrote {output}. Use it with: answerlab score ...{''.join(own)} --calibration {output}")


def _describe_fit(
    marks: int, questions: int, scale: tuple[float, float], errors: tuple[float, float]
) -> str:
    return (
        f"Fitted to {counted(marks, 'mark')} on {counted(questions, 'question')}, on a scale "
        f"from {scale[0]:g} (worst) to {scale[1]:g} (best).\n"
        f"Typical distance from your mark: {errors[0]:.2f} without the fit, "
        f"{errors[1]:.2f} with it (on marks that it had not seen)."
    )


def _check_scale(marks: Collection[float], scale: Scale | None) -> None:
    low, high = min(marks), max(marks)
    if low == high:
        raise InputError(f"Every mark is {low:g}. Include both good and bad answers.")
    if scale and not min(scale) <= low < high <= max(scale):
        raise InputError(
            f"The marks run from {low:g} to {high:g}, "
            f"outside the scale {scale[0]:g} to {scale[1]:g}."
        )


def _implied_scale(marks: dict[Entry, float], spoken: bool) -> tuple[float, float]:
    """The lowest and the highest mark, in the order that `calibrate` finds."""
    found = calibrate(**_batch(marks), marks=marks.values(), scorer=Scorer(spoken=spoken))
    if found.best_mark < found.worst_mark:
        _warn([f"Better answers have lower marks, so {found.best_mark:g} is taken as the best."])
    return found.worst_mark, found.best_mark


def _fit(arguments: Namespace) -> None:
    output, spoken = arguments.output, arguments.spoken
    check_model_destination(output)
    marks, scale = _read_marks(arguments, english_only=True)
    _check_scale(marks.values(), scale)
    if any(entry.question.rules != Rules() for entry in marks):
        _warn(["A fit learns nothing from wrong, required or form. They apply when you score."])
    try:
        from answerlab.fitting.own import fit
    except ImportError as error:
        raise ModelUnavailableError(
            f"Fitting needs {error.name}, which scoring does not. Install answerlab[course]."
        ) from error
    worst, best = scale or _implied_scale(marks, spoken)
    batch, shares = _batch(marks), [(mark - worst) / (best - worst) for mark in marks.values()]
    answers, references, prompts = batch["answers"], batch["references"], batch["prompts"]
    fitted = fit(answers, references, shares, prompts, output=output, spoken=spoken)
    _warn(list(fitted.warnings))
    errors = fitted.error_before * abs(best - worst), fitted.error_after * abs(best - worst)
    print(_describe_fit(fitted.answers, fitted.questions, (worst, best), errors))
    print(
        f"Wrote {output}. Use it with: answerlab score ... --model {output}{' --spoken' * spoken}"
    )


def _try(arguments: Namespace) -> None:
    result = _scorer(arguments).score(
        arguments.answer,
        [part for reference in arguments.references for part in reference.split("|")],
        arguments.prompt,
        wrong=[part for value in arguments.wrong for part in listed(value, "wrong")],
        required=[part for value in arguments.required for part in listed(value, "required")],
        form=arguments.form,
    )
    if arguments.json:
        print(json.dumps(result_fields(result)))
        return
    verdict = VERDICTS[result.verdict]
    verdict = verdict[0].upper() + verdict[1:]
    if result.verdict in UNMARKED:
        print(f"{verdict}: not scored", result.reason, sep="\n")
        return
    mark = "" if result.suggested_mark is None else f", suggested mark {result.suggested_mark:g}"
    print(f"{verdict}: score {result.score:.2f}{mark}")
    print(result.reason)
    for mistake in result.mistakes:
        print(f"  {describe_mistake(mistake)}")
    print(f"Meaning {result.meaning:.2f}, grammar {result.grammar:.2f}")
    print(f"Closest reference: {result.closest_reference}")
    if result.needs_review:
        print("A teacher should look at this one.")


def _serve(arguments: Namespace) -> None:
    try:
        from answerlab.service.server import serve
    except ImportError as error:
        raise ModelUnavailableError(
            f"Serving needs {error.name}, which scoring does not. Install answerlab[service]."
        ) from error

    def make_scorer(spoken: bool) -> Scorer:
        return _scorer(Namespace(**vars(arguments) | {"spoken": spoken}))

    serve(make_scorer, arguments.spoken, arguments.host, arguments.port)


COMMANDS = {"score": _score, "calibrate": _calibrate, "fit": _fit, "try": _try, "serve": _serve}
