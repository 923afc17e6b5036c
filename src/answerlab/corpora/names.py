"""Names of people and places for the scorer's fit, model-written: see data/names/README.md."""

from functools import cache

from answerlab.corpora.sections import read_sections
from answerlab.paths import project_data
from answerlab.scoring.edits import Words
from answerlab.scoring.english.standard_form import word_texts


@cache
def load_names(which: str) -> dict[str, tuple[Words, ...]]:
    """The "familiar" or "world" names of "People", "Families" and "Places", in standard form."""
    sections = read_sections(project_data() / "names" / f"{which}.txt")
    return {
        kind: tuple(word_texts(name.replace("_", " ")) for name in " ".join(lines).split())
        for kind, lines in sections.items()
    }
