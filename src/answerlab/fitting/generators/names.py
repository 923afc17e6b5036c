"""Make room for a name in an answer, so that it can be read with one name and with another."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from answerlab.corpora.sections import read_sections
from answerlab.paths import project_data
from answerlab.scoring.edits import Words
from answerlab.scoring.english.standard_form import word_texts
from answerlab.scoring.pairs import Task

# A gap is a word that stands for a name of one kind. No standard form has a capital.
PERSON, FAMILY, PLACE = GAPS = "People", "Families", "Places"
PEOPLE = frozenset(
    "friend sister brother cousin aunt uncle son daughter wife husband mother "  # noqa: SIM905
    "father mom dad grandma grandpa grandmother grandfather niece nephew baby boy girl man woman "
    "teacher neighbor boss colleague classmate student doctor driver manager coach guide dog "
    "cat".split()
)
PLACES = frozenset(
    "house home school university hotel museum market station airport hospital beach "  # noqa: SIM905
    "village town city shop store restaurant office factory park farm castle festival concert "
    "apartment".split()
)
TITLES = ("mr", "mrs", "ms", "miss", "doctor")
GREETINGS = ("hello", "hi", "thanks", "sorry", "yes", "please", "dear", "goodbye")
Opener = Callable[[Words, int, random.Random], str | None]


@cache
def load_names(which: str) -> dict[str, tuple[Words, ...]]:
    """The "familiar" or "world" names for each gap, in standard form: see data/names/README.md."""
    sections = read_sections(project_data() / "names" / f"{which}.txt")
    return {
        kind: tuple(word_texts(name.replace("_", " ")) for name in " ".join(lines).split())
        for kind, lines in sections.items()
    }


def _person(rng: random.Random) -> str:
    forms = PERSON, f"{rng.choice(TITLES)} {FAMILY}", f"{PERSON} {FAMILY}"
    return rng.choices(forms, (8, 2, 1))[0]


def after_noun(words: Words, at: int, rng: random.Random) -> str | None:
    """ "my sister" becomes "my sister Ada", or "my sister called Ada"."""
    link = rng.choices(("", "called", "named", "whose name is"), (12, 2, 1, 0.5))[0]
    noun = words[at].removesuffix("'s")
    return f"{noun} {link} {_person(rng)}{words[at][len(noun) :]}" if noun in PEOPLE else None


def for_pronoun(words: Words, at: int, rng: random.Random) -> str | None:
    """ "he" becomes "Ada", "his" becomes "Ada's", and "we" becomes "Ada and I"."""
    name = _person(rng)
    forms = {"he": name, "she": name, "him": name, "his": f"{name}'s", "we": f"{name} and i"}
    return forms.get(words[at])


def as_address(words: Words, at: int, rng: random.Random) -> str | None:
    """ "Thanks" becomes "Thanks, Ada", and a question is put to her."""
    if words[at] in GREETINGS or words[at - 1 : at + 1] == ("thank", "you"):
        return f"{words[at]} {_person(rng)}"
    return f"{_person(rng)} {words[0]}" if at == 0 and words[1:2] == ("you",) else None


def with_place(words: Words, at: int, rng: random.Random) -> str | None:
    """ "a hotel" becomes "a hotel in Bath"."""
    link = rng.choices(("in", "near", "called", "of"), (8, 2, 1, 1))[0]
    return f"{words[at]} {link} {PLACE}" if words[at] in PLACES else None


def at_the_end(words: Words, at: int, rng: random.Random) -> str | None:
    """ "with Ada" or "in Bath" follows the last word."""
    ending = rng.choice(
        [f"{link} {_person(rng)}" for link in ("with", "for", "")]
        + [f"{link} {PLACE}" for link in ("in", "to", "from")]
    )
    return f"{words[at]} {ending}" if at == len(words) - 1 else None


def anywhere(words: Words, at: int, rng: random.Random) -> str | None:
    """A name where none belongs is a mistake, whatever its origin."""
    return f"{words[at]} {rng.choice(GAPS)}"


OPENERS: dict[Opener, float] = {
    after_noun: 30,
    for_pronoun: 6,
    as_address: 6,
    with_place: 12,
    at_the_end: 0.5,
    anywhere: 0.2,
}


def with_added_gap(task: Task, rng: random.Random) -> Task | None:
    """The answer gains a name that the key lacks. None if the drawn way does not fit it."""
    opener, words = rng.choices(list(OPENERS), list(OPENERS.values()))[0], task.answer
    for at in rng.sample(range(len(words)), len(words)):
        if text := opener(words, at, rng):
            return replace(task, answer=(*words[:at], *text.split(), *words[at + 1 :]))
    return None


def filled(words: Words, swaps: dict[str, Words]) -> list[Words]:
    """What stands for each word after these swaps. A possessive keeps its ending."""
    found = []
    for word in words:
        stem = word.removesuffix("'s")
        *start, last = swaps.get(stem, (stem,))
        found.append((*start, last + word[len(stem) :]))
    return found


def swapped(task: Task, swaps: dict[str, Words]) -> Task:
    """With the swaps made in the answer, the references and the prompt."""
    answer, prompt, *references = (
        sum(filled(words, swaps), ()) for words in (task.answer, task.prompt, *task.references)
    )
    return replace(task, answer=answer, prompt=prompt, references=tuple(references))


def with_own_gap(task: Task, rng: random.Random) -> Task | None:
    """A name that the answer has becomes a gap: in the key too, or in the answer alone."""
    familiar = load_names("familiar")
    stems = [word.removesuffix("'s") for word in task.answer]
    found = [(stem, gap) for stem in stems for gap in GAPS if (stem,) in familiar[gap]]
    if not found:
        return None
    name, gap = rng.choice(found)
    everywhere = swapped(task, {name: (gap,)})
    return everywhere if rng.random() < 0.7 else replace(task, answer=everywhere.answer)


def drawn_names(origin: str, rng: random.Random) -> dict[str, Words]:
    """A name for each kind of gap, from the list "familiar" or "world"."""
    return {gap: rng.choice(names) for gap, names in load_names(origin).items()}
