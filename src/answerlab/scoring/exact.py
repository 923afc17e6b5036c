"""The exact checks: what code can say of an answer with no model."""

import re
from collections.abc import Iterable

from answerlab.scoring.edits import Words
from answerlab.scoring.english import messages
from answerlab.scoring.english.dictionary import look_alike
from answerlab.scoring.english.holding import holds, written_words
from answerlab.scoring.english.languages import foreign_language
from answerlab.scoring.english.standard_form import same_in_form, word_texts
from answerlab.scoring.request import Request, has_words
from answerlab.scoring.result import Result, Verdict, corrected_text

MAX_CHARACTERS = 20_000  # Far past what the models read, so there is no need to count tokens.
SHORTEST_SENTENCE = 2  # In words.
# A prompt's sentences end at a stop, and start after one, a colon, a quotation mark or a dash.
BOUNDARY = re.compile(
    r"""[.?!]+(?=\W|$) | (?<!\d): | :(?!\d) | [;"“”„«»()\[\]\n\t→—：；。？！「」（）]
    | (?<!\w)['‘] | ['’](?!\w) | \s[-–>/]+\s""",
    re.VERBOSE,
)


def _example(request: Request) -> str:
    """The reference to show: the first of those that hold the most required words."""
    return max(request.references, key=lambda one: sum(holds(one, w) for w in request.required))


def _lost(request: Request, verdict: Verdict, reason: str, review: bool) -> Result:
    return Result(0.0, verdict, _example(request), 0.0, 0.0, reason, review)


def too_long(request: Request) -> Result:
    """The result for a text that the models cannot read whole."""
    is_answer = len(request.answer) >= max(map(len, (*request.references, *request.wrong)))
    reason = messages.ANSWER_TOO_LONG if is_answer else messages.REFERENCE_TOO_LONG
    return Result(0.0, "too_long", request.references[0], 0.0, 0.0, reason, True)


def _equal(answer: str, texts: Iterable[str], spoken: bool) -> str | None:
    return next((text for text in texts if same_in_form(answer, text, spoken)), None)


def _is_written_in_key(request: Request) -> bool:
    return written_words(request.answer) in map(written_words, request.references)


def copies_prompt(request: Request, spoken: bool) -> bool:
    """Is the answer one or more of the prompt's own sentences?

    In speech, a cue with no final stop that a reference repeats, as in "Ask for: two stamps", is
    no sentence, unless the form is strict.
    """
    answer, prompt = word_texts(request.answer, spoken), request.prompt[:MAX_CHARACTERS]
    if len(answer) < SHORTEST_SENTENCE:
        return False
    sentences = [words for part in BOUNDARY.split(prompt) if (words := word_texts(part))]
    for first in range(len(sentences)):
        copied: Words = ()
        while len(copied) < len(answer) and first < len(sentences):
            copied, first = copied + sentences[first], first + 1
        if copied == answer:
            is_cue = spoken and first == len(sentences) and prompt[-1].isalnum()
            is_wanted = any(holds(text, " ".join(answer)) for text in request.references)
            return request.strict or not (is_cue and is_wanted)
    return False


def _may_be_misspelt(text: str, request: Request) -> bool:
    written = word_texts(request.answer)
    return all(look_alike(word, written) for word in word_texts(text))


def _absent(request: Request, spoken: bool, *corrections: str) -> list[str]:
    """The required words that neither the answer nor any of its `corrections` holds."""
    texts = {request.answer, *corrections}
    return [one for one in request.required if not any(holds(t, one, spoken) for t in texts)]


def _lacking(absent: Iterable[str]) -> str:
    return messages.REQUIRED.format(words="”, “".join(absent))


def with_required(request: Request, result: Result, spoken: bool) -> Result:
    """Decide what `settle` left open: is a required word absent even with the spelling mended?"""
    slips = [mistake for mistake in result.mistakes if mistake.kind == "spelling"]
    if not (absent := _absent(request, spoken, corrected_text(request.answer, slips))):
        return result
    reason = messages.with_reference(_lacking(absent), _example(request))
    return _lost(request, "wrong", reason, review=False)


def settle(request: Request, spoken: bool, english_only: bool) -> Result | None:
    """The result, if no model is needed. The baseline takes any language, and no shortcut."""
    texts = (request.answer, *request.references, *request.wrong, *request.required)
    if not has_words(request.answer):
        return _lost(request, "no_answer", messages.NO_ANSWER, review=False)
    if any(len(text.strip()) > MAX_CHARACTERS for text in texts):
        return too_long(request)
    if not word_texts(request.answer, spoken):
        return _lost(request, "no_answer", messages.NO_ANSWER, review=False)
    if english_only and (language := foreign_language(request.references)):
        reason = messages.NOT_ENGLISH.format(language=language)
        return _lost(request, "not_english", reason, review=True)

    same = _equal(request.answer, request.references, spoken)
    absent = _absent(request, spoken)
    if english_only and not same and all(_may_be_misspelt(text, request) for text in absent):
        absent = []  # Left to `with_required`.
    cause = None
    if _equal(request.answer, request.wrong, spoken):
        cause = messages.KNOWN_WRONG
    elif absent:
        cause = _lacking(absent)
    elif request.strict and not same and copies_prompt(request, spoken):
        cause = messages.COPIED
    if cause:  # If the answer is a reference too, the key is at odds with itself.
        reason = cause if same else messages.with_reference(cause, _example(request))
        return _lost(request, "wrong", reason, review=bool(same))
    if same and english_only:
        # The standard form hides the very point of "Write in words: It is 5:50."
        is_unseen = copies_prompt(request, spoken) and not _is_written_in_key(request)
        return Result(1.0, "correct", same, 1.0, 1.0, messages.EXACT, is_unseen)
    return None
