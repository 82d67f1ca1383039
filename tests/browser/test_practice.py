"""Practice on the demo course and its question bank, with nothing scripted but the model's explanations."""

import re

import pytest
from playwright.sync_api import expect

from domain.exercises import Exercise, Kind, right_answer
from tests.browser.chat_page import FIRST, ChatPage
from tests.browser.conftest import MATERIAL

PRINT_EXERCISES = """
from learners.items import Item
for item in Item.objects.all():
    print(item.exercise.model_dump_json())
"""


def letters(text):
    return "".join(filter(str.isalnum, text))


class Student(ChatPage):
    """One who has seen the key, and so can be right or wrong at will."""

    def __init__(self, page, exercises):
        super().__init__(page)
        self.exercises = exercises
        self.latest = page.locator(".exchange").last
        self.form = page.locator(".exercise").last

    def press(self, button):
        earlier = self.questions.count()
        button.press("Enter")
        expect(self.page.locator(".exchange").nth(earlier).locator(".activity[hidden]")).to_be_attached()

    def list_concepts(self):
        self.button("My learning").click()
        self.page.get_by_role("tab", name="Progress").click()
        self.page.get_by_role("radio", name="List").check()

    def practise(self, concept):
        self.list_concepts()
        self.press(self.page.get_by_role("dialog").get_by_role("button", name=f"Practise “{concept}”"))

    def enter(self, *, right):
        stem = letters(self.form.locator(".stem").inner_text())
        exercise = next(each for each in self.exercises if letters(each.stem) == stem)
        ids = [option.id for option in exercise.options]
        if exercise.kind is Kind.MATCHING:
            key = [exercise.pairs[prompt.id] for prompt in exercise.prompts]
            for select, option in zip(self.form.get_by_role("combobox").all(), key, strict=True):
                select.select_option(option if right else next(other for other in ids if other != option))
        elif ids:
            key = {answer.value for answer in exercise.answers if answer.credit > 0}
            for option in exercise.options:
                if (option.id in key) == right:
                    self.form.get_by_text(option.text, exact=True).check()
        else:
            self.form.get_by_role("textbox").fill(right_answer(exercise) if right else "987654")

    def answer(self, *, right):
        """Gives the mastery that the result's bar ends at, in per cent."""
        self.enter(right=right)
        self.press(self.form.get_by_role("button", name="Check"))
        expect(self.reply).to_contain_text("Correct." if right else "Not quite.")
        return int(re.findall(r"\d+", self.latest.locator(".figure").inner_text())[-1])


@pytest.fixture(scope="module")
def exercises(deployment):
    deployment.run("questions", "import", "ACC101", MATERIAL.with_name("demo_banks") / "ACC101.gift", "--release")
    lines = deployment.run("shell", "--no-imports", "--command", PRINT_EXERCISES).splitlines()
    return [Exercise.model_validate_json(line) for line in lines]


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
