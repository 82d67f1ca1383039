import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import ChatPage

QUESTION = "Which calculator may I use for the break-even exercises?"
ANSWER = "Any calculator without a wireless connection is fine for the break-even exercises."


@pytest.fixture
def console(browser, deployment):
    """The course is shared with other tests, so its correction is withdrawn afterwards."""
    token = deployment.run("token", "corrector", "ACC101", "--role", "teacher")
    with browser.new_context() as context:
        console = context.new_page()
        console.goto(f"{deployment.url}/admin/enter#token={token}")
        console.wait_for_url("**/course/**")
        yield console
        console.goto(f"{deployment.url}/admin/courses/inboxitem/")
        console.get_by_role("link", name="Corrections").click()
        console.get_by_role("link", name="Edit or withdraw").click()
        console.get_by_role("button", name="Withdraw").click()
        expect(console.get_by_text("There are no corrections yet")).to_be_visible()


def test_a_teacher_answers_a_hand_off_and_a_classmates_same_question_cites_it(chat, console, new_link, model):
    chat.ask(f"{QUESTION} me@example.edu")
    chat.button("Ask my teacher").first.click()
    chat.page.get_by_role("dialog").get_by_role("checkbox").check()
    chat.button("Send to my teacher").click()
    expect(chat.page.locator(".handoff")).to_be_visible()

    console.get_by_role("link", name="Inbox").first.click()
    console.locator(".inbox-handoff li").get_by_role("link").last.click()
    console.get_by_label("Your reply").fill(ANSWER)
    console.get_by_label("Also give this answer to classmates").check()
    question = console.get_by_label("The question, as any student might ask it")
    expect(question).to_have_value(f"{QUESTION} …")
    assert violations(console) == []
    question.fill(QUESTION)
    console.get_by_role("button", name="Send the reply").click()
    expect(console.get_by_text("It is also a correction now")).to_be_visible()

    model.script = lambda request: ANSWER
    chat.page.goto("about:blank")
    classmate = ChatPage(chat.page).open(new_link())
    classmate.ask(QUESTION)

    expect(classmate.questions).to_have_count(1)
    expect(chat.page.get_by_role("main")).to_contain_text("Your teacher’s answer")
