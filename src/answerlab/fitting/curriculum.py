"""Which examples each stage of the fit sees."""

import random
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import pandas as pd

from answerlab.corpora.challenge import load_challenge
from answerlab.corpora.nli import load_mnli, load_snli
from answerlab.corpora.spoken_call import load_accepted_responses, load_spoken_call
from answerlab.corpora.written import load_cases, load_grammar_sentences, load_written
from answerlab.fitting.examples import Example, from_marks, from_nli, from_sentences, from_written
from answerlab.fitting.generated import generated, twin
from answerlab.scoring.edits import Words
from answerlab.scoring.english.standard_form import word_texts
from answerlab.scoring.pairs import Task

LONGEST_NLI_PAIR = 20  # In words.
RESPONSES_PER_PROMPT = 4
KEPT_BACK = 40  # One written question in this many waits for the last stage, as the open ones do.
DATA = {  # What the fit reads, and its terms.
    "data/answers/train, data/grammar, data/challenge train": "MIT; model-labelled",
    "Spoken CALL train (Baur et al. 2017)": "Not stated; commercial use is not known to be allowed",
    "SNLI train (Bowman et al. 2015)": "CC BY-SA 4.0",
    "MNLI train (Williams et al. 2018)": "OANC and others",
}
NAMES_DATA = {"data/names": "MIT; model-written"}


@cache
def _held_out() -> frozenset[Words]:
    tables = load_cases(), *map(load_written, ("dev", "open_dev", "corrections_test"))
    texts = [text for t in tables for text in (*t["answer"], *t["references"].explode())]
    texts += [text for table in tables[1:] for own in table["corrections"] for text in own]
    return frozenset(map(word_texts, texts)) - {()}


def allowed(examples: Iterable[Example]) -> list[Example]:
    """Without those that happen to hold a sentence of the cases or of the written test sets."""
    held = _held_out()
    return [
        e for e in examples if held.isdisjoint([e.task.answer, e.corrected, *e.task.references])
    ]


def _is_kept_back(example: Example) -> bool:
    name = example.question
    return name.startswith("open_") or zlib.crc32(name.encode()) % KEPT_BACK == 0


def written_examples() -> list[Example]:
    """The written answers that the first stage learns from."""
    return [e for e in from_written(load_written("train")) if not _is_kept_back(e)]


def marked_examples() -> list[Example]:
    """The answers that the first stage never sees, so that the last can be cross-validated."""
    return allowed(
        [
            *from_marks(load_spoken_call("train"), spoken=True),
            *from_marks(load_challenge("train"), spoken=False),
            *filter(_is_kept_back, from_written(load_written("train"))),
        ]
    )


def accepted_examples(rng: random.Random) -> Iterator[Example]:
    """A few of the accepted responses to each train prompt of Spoken CALL."""
    for row in load_accepted_responses().itertuples():
        for response in rng.sample(row.responses, min(RESPONSES_PER_PROMPT, len(row.responses))):
            others = [text for text in row.references if text != response] or row.references
            task = Task.of(response, others, row.prompt, spoken=True)
            yield Example(task, row.question, meaning=1, grammar=1, corrected=task.answer)


def nli_examples() -> list[Example]:
    """Short pairs from SNLI and MNLI."""
    pairs = pd.concat([load_snli("train"), load_mnli("train")])
    words = (pairs["premise"] + " " + pairs["hypothesis"]).str.split().str.len()
    return list(from_nli(pairs[words <= LONGEST_NLI_PAIR]))


def right_answers(examples: Sequence[Example]) -> list[Example]:
    """What the generators start from: good English, with no wrong meaning."""
    return [
        replace(example, task=replace(example.task, answer=example.corrected))
        for example in examples
        if example.corrected and example.meaning in (1, None)
    ]


def varied(example: Example, rng: random.Random) -> Example:
    """Now and then without its prompt, or with only one of its references, near or far."""
    task = example.task
    if rng.random() < 0.15:
        task = replace(task, prompt=(), asks=False)
    if rng.random() < 0.2:
        task = replace(task, references=(rng.choice(task.references),))
    return replace(example, task=task)


def twins(examples: Iterable[Example], rng: random.Random) -> list[Example]:
    """The twin of each example that has one.

    Most written answers in faulty English have the right meaning. From them alone, the network
    learns to pass a wrong answer for having a mistake.
    """
    return list(filter(None, (twin(example, rng) for example in examples)))


def first_stage(passes: int, rng: random.Random) -> list[list[Example]]:
    """Each pass has most written answers, the twins of half, and fresh draws of the rest."""
    written, nli = written_examples(), nli_examples()
    sentences = list(from_sentences(load_grammar_sentences()))
    right, size = right_answers(written), len(written)

    def one_pass() -> list[Example]:
        answers = rng.sample(written, size * 4 // 5) + twins(rng.sample(written, size // 2), rng)
        return [
            *(varied(example, rng) for example in answers),
            *generated(right, size // 4, rng),
            *rng.sample(sentences, len(sentences) * 2 // 3),
            *rng.sample(nli, min(len(nli), size // 16)),
        ]

    return [allowed(one_pass()) for _ in range(passes)]


def last_stage(
    marked: Sequence[Example], unmarked: Sequence[Example], passes: int, rng: random.Random
) -> list[list[Example]]:
    """Each pass has the marked answers, their offspring, and a reminder of the first stage."""
    written, size = written_examples(), len(marked)
    right, reminders = right_answers([*marked, *unmarked]), min(len(written), size // 3)
    return [
        [*marked]
        + allowed(
            [
                *rng.sample(unmarked, len(unmarked) // 2),
                *generated(right, size // 2 if right else 0, rng),
                *rng.sample(written, reminders),
                *twins(rng.sample(written, reminders), rng),
            ]
        )
        for _ in range(passes)
    ]


def every_kind(rng: random.Random) -> list[Example]:
    """One pass of the first stage, and one of the last."""
    (first,) = first_stage(1, rng)
    (last,) = last_stage(marked_examples(), list(accepted_examples(rng)), 1, rng)
    return first + last
