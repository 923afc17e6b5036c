"""The quizzes, answered as a student answers them."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

QUIZZES = [f"book/{path.stem}" for path in sorted(Path(__file__).parents[2].glob("book/quiz_*.md"))]


def answer(form, typed):
    form.get_by_role("textbox").fill(typed)
    form.get_by_role("textbox").press("Enter")
    return form.get_by_role("status").inner_text()


def test_a_quiz_can_be_taken_by_keyboard(visit, screen):
    page = visit("book/quiz_words", screen)
    overlap, _, choice = (page.locator("form.quiz").nth(n) for n in range(3))
    expect(page.locator(".quiz-why:visible")).to_have_count(0)
    overlap.get_by_role("textbox").focus()
    page.keyboard.type("0,6\n")
    expect(overlap.get_by_role("status")).to_contain_text("Not right.", use_inner_text=True)
    expect(overlap.get_by_text("divides by the length of one sentence")).to_be_visible()
    expect(overlap.get_by_text("three of six")).to_be_hidden()
    page.keyboard.press("Backspace")
    page.keyboard.type("5\n")
    expect(overlap.get_by_text("Right.", exact=True)).to_be_visible()
    expect(overlap.get_by_text("three of six")).to_be_visible()

    for key in ["Tab"] * 6 + ["Space"]:
        page.keyboard.press(key)
    told = {}
    for _ in range(3):
        page.keyboard.press("Enter")
        word = choice.locator("label:has(:checked) em").inner_text()
        told[word] = " ".join(choice.get_by_role("status").inner_text().split())
        page.keyboard.press("ArrowRight")  # Elsewhere on a page this key opens the next one.
    assert told["The"].startswith("Right. It adds 2 of the 4")
    assert re.match(r"Not right\..*topics", told["Dog"])
    assert re.match(r"Not right\..*verbs", told["Saw"])


def test_numbers_as_people_type_them(visit):
    page = visit("book/quiz_words")
    cosine = page.locator("form.quiz", has_text="cosine of their bags")
    for typed in ("0.68", "0,68", " .68 ", "68%", "67,6 %", "≈ 0.676", "4/5.92", "0.68.", "6.8e-1"):
        assert answer(cosine, typed).startswith("Right."), typed
    for typed in ("0.7", "-0.68", "−0,68", "2/3", "0.68%", "0"):
        assert answer(cosine, typed).startswith("Not right."), typed
    for typed in ("", "a lot", "0.6.8", "1/0", "0.5 0.68", "<b>1</b>"):
        assert answer(cosine, typed).startswith("Type one number"), typed
    assert "% sign" in answer(cosine, "68")
    assert answer(page.locator("form.quiz").first, "½").startswith("Right.")

    pairs = visit("book/quiz_sentences").locator("form.quiz", has_text="with every other")
    for typed in ("19900", "19,900", "19 900", "19.900", "19,900.0", "39800/2"):
        assert answer(pairs, typed).startswith("Right."), typed
    assert answer(pairs, "19,90").startswith("Not right.")


@pytest.mark.parametrize("name", QUIZZES)
def test_every_answer_gets_its_own_verdict_and_reason(visit, name):
    outcomes = visit(name).eval_on_selector_all(
        "form.quiz",
        """forms => forms.flatMap(form => [...form.querySelectorAll(".quiz-why")].map(why => {
          form.elements.answer.value = why.dataset.value ?? "123456";
          form.querySelector("[type=submit]").click();
          const shown = [...form.querySelectorAll(".quiz-why:not([hidden])")];
          const isMarked = form.dataset.outcome == ("right" in why.dataset ? "right" : "wrong");
          return [why.textContent, isMarked && shown.length == 1 && shown[0] == why];
        }))""",
    )
    assert len(outcomes) > 40
    assert [why for why, is_told in outcomes if not is_told] == []


def test_a_student_who_is_stuck_can_see_the_answer(visit):
    page = visit("book/quiz_marking", (390, "light"))
    form = page.locator("form.quiz", has_text="What are the verdicts?")
    form.get_by_role("button", name="Check").tap()
    expect(form.get_by_text("Choose an answer first.")).to_be_visible()
    form.get_by_role("button", name="Show the answer").tap()
    expect(form.get_by_label("B is correct")).to_be_checked()
    expect(form.get_by_text("Both probably have the right meaning.")).to_be_visible()
