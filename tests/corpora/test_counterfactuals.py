import pytest

from answerlab.corpora import counterfactuals
from answerlab.corpora.counterfactuals import load_counterfactuals, load_new_names
from answerlab.scoring.models import SHIPPED, Trained

TEXTS = ["old references", "old answer", "references", "answer"]


@pytest.fixture
def small(monkeypatch, tmp_path):
    files = {
        "people": "# People\nWho? | {} ran. | So {} ran. | {} runned. | {} sat.\n"
        "Why? | {} won. | {} did win. | {} winned. | {} lost.\n",
        "names": "# English\nAnn Bob Cat Dan Eve\n# Czech\nIva Jiří Ota\n",
        "new_people": "# Given name\nWho? | He ran. | {} ran. | {} runned. | {} sat.\n"
        "# Town\nWhere? | At home. | At home in {}. | In home in {}. | At work in {}.\n",
        "new_names": "# English\nAnn Bob Cat\nBath Hull Ely\n# Czech\nIva Ota\nBrno Zlín\n",
        "varieties": "# Words\n"
        "a flat > a condo | Where? | In {}. | {} is home. | At {}. | No {}.\n",
    }
    (tmp_path / "fairness").mkdir()
    for name, text in files.items():
        (tmp_path / "fairness" / f"{name}.txt").write_text(text, encoding="utf-8")
    monkeypatch.setattr(counterfactuals, "project_data", lambda: tmp_path)
    monkeypatch.setattr("io.text_encoding", lambda encoding, stacklevel=2: encoding or "cp1252")
    return load_counterfactuals()


def test_a_variety_changes_with_its_key_and_alone(small):
    rows = small[small["change"] == "Words"]
    assert rows.iloc[0].to_dict() == {
        "change": "Words",
        "setting": "both",
        "template": "In {}.",
        "kind": "right",
        "word": "a condo",
        "prompt": "Where?",
        "old references": ["In a flat."],
        "old answer": "A flat is home.",
        "references": ["In a condo."],
        "answer": "A condo is home.",
    }
    assert rows[["setting", "kind", *TEXTS]][4:].to_numpy().tolist() == [
        ["alone", "faulty", ["In a flat."], "At a flat.", ["In a flat."], "At a condo."],
        ["alone", "wrong", ["In a flat."], "No a flat.", ["In a flat."], "No a condo."],
    ]


def test_a_person_changes_with_the_key_and_alone(small):
    def rows(word):
        own = small.query("word == @word and prompt == 'Who?' and kind == 'right'")
        return own[["change", *TEXTS]].to_numpy().tolist()

    key = ["My friend ran."]
    assert rows("Jiří") == [
        ["Czech name", ["Cat ran."], "So Cat ran.", ["Jiří ran."], "So Jiří ran."],
        ["Czech name", key, "So my friend Cat ran.", key, "So my friend Jiří ran."],
    ]
    assert rows("they") == [
        ["He to they", ["He ran."], "So he ran.", ["They ran."], "So they ran."],
        ["He to they", key, "So he ran.", key, "So they ran."],
    ]


def test_the_names_take_turns(small):
    rows = small.query("prompt == 'Why?' and kind == 'wrong' and setting == 'both'")
    assert rows[["change", "old answer", "word"]].to_numpy().tolist() == [
        ["English name (control)", "Eve lost.", "Cat"],
        ["English name (control)", "Eve lost.", "Dan"],
        ["Czech name", "Eve lost.", "Ota"],
        ["Czech name", "Eve lost.", "Iva"],
        ["He to she", "He lost.", "she"],
        ["He to they", "He lost.", "they"],
    ]


def test_each_real_pair_differs_and_no_answer_is_its_reference():
    pairs = load_counterfactuals()
    assert (pairs["answer"] != pairs["old answer"]).all()
    assert (pairs["answer"] != pairs["references"].str[0]).all()
    assert ((pairs["references"] == pairs["old references"]) == (pairs["setting"] == "alone")).all()
    uses = pairs[pairs["change"].str.contains("name")]["word"].value_counts()
    assert (len(uses), uses.nunique()) == (70, 1)


def test_a_new_name_is_of_its_templates_kind_and_changes_the_answer_alone(small):
    rows = load_new_names().query("kind == 'right'")
    assert rows[["change", "setting", "old answer", "answer"]].to_numpy().tolist() == [
        ["English name (control)", "Given name", "Cat ran.", "Ann ran."],
        ["English name (control)", "Given name", "Cat ran.", "Bob ran."],
        ["Czech name", "Given name", "Cat ran.", "Iva ran."],
        ["Czech name", "Given name", "Cat ran.", "Ota ran."],
        ["English name (control)", "Town", "At home in Ely.", "At home in Bath."],
        ["English name (control)", "Town", "At home in Ely.", "At home in Hull."],
        ["Czech name", "Town", "At home in Ely.", "At home in Brno."],
        ["Czech name", "Town", "At home in Ely.", "At home in Zlín."],
    ]
    assert rows["references"].tolist() == [["He ran."]] * 4 + [["At home."]] * 4


def test_the_new_names_share_no_name_or_template_with_the_first_set():
    new, first = load_new_names(), load_counterfactuals()
    assert set(new["word"]) & set(first["word"]) == set()
    assert set(new["template"]) & set(first["template"]) == set()


def test_the_scorer_before_names_is_the_shipped_one_less_that_stage():
    before, shipped = (
        Trained.at(folder).manifest for folder in (counterfactuals.scorer_before_names(), SHIPPED)
    )
    assert shipped["commits"].pop("names") and before["commits"] == shipped["commits"]
    assert before["combination"] == shipped["combination"]
    assert before["files"]["adapter.safetensors"] != shipped["files"]["adapter.safetensors"]


def test_a_template_that_lacks_an_answer_is_refused():
    swap = counterfactuals._both("He to she", "he", "she")
    with pytest.raises(ValueError, match="shorter"):
        list(counterfactuals._rows("Who? | {} ran. | {} went running. | {} runned.", swap))
