import re

from playwright.sync_api import expect

from domain.exercises import Kind, right_answer
from tests.browser.chat_page import ChatPage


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
