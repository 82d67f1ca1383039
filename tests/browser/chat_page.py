"""The page as a student finds their way around it."""

from playwright.sync_api import expect

QUESTION = "What is the break-even point?"
FIRST = "Picture a seesaw that rests perfectly flat."
LAST = "Another pebble tips it your way."
MESSAGES_PER_DAY = 12


class ChatPage:
    def __init__(self, page):
        self.page = page
        self.box = page.locator("#composer").get_by_role("textbox")
        self.alert = page.locator("main").get_by_role("alert").filter(visible=True)  # the sidebar has its own
        self.questions = page.locator(".question")
        self.reply = page.locator(".reply").last
        self.paragraphs = self.reply.locator("p", has_not_text="a quick question")  # without the offer of a check

    def open(self, link):
        self.page.goto(link)
        expect(self.box).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def send(self, message=QUESTION):
        self.box.fill(message)
        self.box.press("Enter")

    def wait_for_answers(self, count=1):
        expect(self.page.locator(".actions:visible")).to_have_count(count)

    def ask(self, message=QUESTION):
        earlier = self.questions.count()
        self.send(message)
        self.wait_for_answers(earlier + 1)

    def amend(self, pattern, change):
        """Pass the server's JSON through `change`, for states that the scripted set-up never reaches."""
        self.page.route(pattern, lambda route: route.fulfill(json=change(route.fetch().json())))
