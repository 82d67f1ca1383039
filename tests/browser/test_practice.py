"""Practice on the demo course and its question bank, with nothing scripted but the model's explanations."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import FIRST
from tests.browser.student import Student


@pytest.fixture
def student(page, new_link, exercises):
    return Student(page, exercises).open(new_link())


def test_a_student_is_taught_practises_and_sees_mastery_rise_and_the_help_fade(student, page):
    student.ask()
    expect(student.reply).to_contain_text(FIRST)
    expect(student.latest.locator(".help")).to_be_hidden()

    mastery = []
    for offer in ("Check my understanding", "Another question", "Another question"):
        student.press(student.button(offer))
        mastery.append(student.answer(right=True))
        expect(student.button("Another question")).to_be_focused()
    student.send("How do I calculate the break-even point?")

    assert mastery[0] < mastery[1] < mastery[2]
    expect(student.latest.locator(".help")).to_have_text("Challenge")
    student.press(student.button("Just explain it"))
    expect(student.latest.locator(".help")).to_be_hidden()
    student.list_concepts()
    expect(page.locator(".standing", has_text="3 answers")).to_contain_text(f"Mastery: {mastery[2]}%")


def test_a_student_who_keeps_failing_is_sent_to_the_prerequisite(student, page):
    student.practise("break-even point")
    for _ in range(2):
        student.answer(right=False)
        student.press(student.button("Another question"))
    student.answer(right=False)

    step_back = page.get_by_role("button", name=re.compile("Practise “.+” first"))
    prerequisite = re.search("“(.+)”", step_back.inner_text())[1]
    student.press(step_back)

    assert violations(page) == []
    assert prerequisite in {"contribution margin", "fixed cost", "variable cost"}
    student.answer(right=True)
    expect(student.latest.locator(".mastery")).to_contain_text(prerequisite)
    student.send("How do I calculate the break-even point?")
    expect(student.latest.locator(".help")).to_have_text("Worked example")


def test_a_question_keeps_an_unsent_answer_and_shows_its_state_however_it_was_closed(student, page):
    page.set_viewport_size({"width": 360, "height": 640})
    student.press(student.button("Quiz me"))
    student.button("Check").click()
    expect(student.form.get_by_role("status")).to_contain_text("first")
    student.enter(right=True)
    entered = "form => [...form.querySelectorAll('input, select')].map((each) => [each.value, each.checked])"
    answer = student.form.evaluate(entered)
    assert violations(page) == []
    page.reload()
    assert student.form.evaluate(entered) == answer
    student.press(student.button("Hint"))
    expect(student.reply).to_contain_text("Hint:")
    expect(student.latest.locator(".exercise")).to_be_visible()
    page.route("**/turns", lambda route: route.abort(), times=1)

    student.button("Check").click()
    expect(student.alert).to_contain_text("Your answer is still in the question.")
    student.press(student.button("Try again"))
    student.press(student.button("Another question"))
    student.press(student.button("Skip"))
    student.press(student.button("Another question"))
    student.send("skip")

    expect(page.locator(".state")).to_have_text(["Answered", "Skipped", "Skipped"])
    page.reload()
    expect(page.locator(".state")).to_have_text(["Answered", "Skipped", "Skipped"])
    assert page.locator(".exercise").first.evaluate(entered) == answer
    expect(student.button("This helped").or_(student.button("Check"))).to_have_count(0)
    assert page.locator("#scroller").evaluate("scroller => scroller.scrollWidth") <= 360
