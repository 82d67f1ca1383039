import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import QUESTION, ChatPage

# Courses of their own, so that it is known who teaches them. They have no material.
ADD_COURSES = """
from chat.notice import acknowledge
from courses.models import Site
from courses.roster import add_course, enrol
from courses.tokens import issue_token
for language in ("en", "es"):
    course = add_course(Site.default(), f"ASK-{language}", "Economics", language)
    people = [enrol("helen", course, "teacher"), *(enrol(f"asker{number}", course) for number in range(4))]
    for enrolment in people:
        acknowledge(enrolment.person)
    print(language, *map(issue_token, people))
print("alone", issue_token(enrol("asker0", add_course(Site.default(), "ASK-alone"))))
"""


@pytest.fixture(scope="module")
def tokens(deployment, new_link):
    """For each language, the teacher's and then the students'."""
    lines = deployment.run("shell", "--no-imports", "--command", ADD_COURSES).splitlines()
    return {language: tokens for language, *tokens in map(str.split, lines)}


@pytest.fixture(scope="module")
def link(deployment, tokens):
    numbers = count(1)
    return lambda language: f"{deployment.url}/chat#token={tokens[language][next(numbers)]}"


@pytest.fixture
def reply_as_teacher(browser, deployment, tokens):
    def reply(text, *, elsewhere=False):
        with browser.new_context() as context:
            console = context.new_page()
            console.goto(f"{deployment.url}/admin/enter#token={tokens['en'][0]}")
            if elsewhere:
                console.get_by_role("link", name="A student in ASK-es needs your attention.").click()
                console.wait_for_load_state()
            console.get_by_role("link", name="Inbox").first.click()
            console.locator(".inbox-handoff li").get_by_role("link").last.click()
            console.get_by_label("Your reply").fill(text)
            console.get_by_role("button", name="Send the reply").click()
            expect(console.get_by_text("Your reply is in")).to_be_visible()
            assert violations(console) == []

    return reply


def return_to(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def test_a_student_hands_over_reads_the_reply_writes_back_and_withdraws(page, link, reply_as_teacher):
    chat = ChatPage(page).open(link("en"))
    sheet, cards = page.get_by_role("dialog", name="Ask my teacher"), page.locator(".handoff")
    chat.ask()
    chat.button("Ask a teacher about this").click()
    expect(sheet).to_contain_text("This course's teachers (helen) will see:")
    expect(sheet).to_contain_text("your message and the tutor's answer")
    sheet.get_by_role("textbox").fill("Is it <b>zero</b> profit?")
    chat.button("Send to my teacher").click()
    expect(sheet.get_by_role("alert")).to_contain_text("Tick the box")
    assert violations(page) == []

    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(cards).to_be_focused()
    expect(cards).to_contain_text("Is it <b>zero</b> profit?")
    expect(chat.button("Ask a teacher about this")).to_be_hidden()

    reply_as_teacher("Yes: **revenue** equals cost.")
    return_to(page)
    expect(cards.locator("strong")).to_have_text("revenue")
    expect(cards.get_by_role("heading", name="helen, your teacher")).to_be_visible()
    expect(page.locator("#teacher-news")).to_contain_text("Yes: revenue equals cost.")
    expect(chat.button("Read the reply")).to_be_hidden()
    assert violations(page) == []

    chat.ask("What is a variable cost?")
    chat.button("Write back").click()
    expect(sheet).to_contain_text("your 2 messages")
    sheet.get_by_role("checkbox").check()
    chat.button("Send to my teacher").click()
    expect(cards).to_have_count(2)
    page.reload()
    expect(page.locator(".question, .handoff-state")).to_contain_text([QUESTION, "wrote again", "variable", "Waiting"])

    chat.button("Withdraw").first.click()
    assert violations(page) == []
    page.get_by_role("dialog").get_by_role("button", name="Withdraw").click()
    expect(cards).to_contain_text(["Withdrawn", "Withdrawn"])
    expect(cards.first).to_be_focused()
    expect(cards.first).to_contain_text("revenue equals cost")


def test_in_spanish_on_a_phone_a_note_outlives_a_failure_and_its_reply_is_found_from_elsewhere(
    page, link, reply_as_teacher
):
    page.set_viewport_size({"width": 360, "height": 640})
    chat = ChatPage(page).open(link("es"))
    sheet, note = page.get_by_role("dialog", name="Preguntar a mi docente"), "¿Cuándo es la recuperación?"

    def send():
        sheet.get_by_role("checkbox").check()
        chat.button("Enviar a mi docente").click()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    chat.button("Preguntar a mi docente").click()
    sheet.get_by_role("textbox").fill(note)
    page.route("**/handoffs", lose_the_answer, times=1)
    send()
    expect(sheet.get_by_role("alert")).to_contain_text("Tu nota se conserva.")
    assert violations(page) == []
    page.reload()
    chat.button("Preguntar a mi docente").click()
    expect(sheet.get_by_role("textbox")).to_have_value(note)
    expect(sheet.get_by_role("checkbox")).not_to_be_checked()
    send()
    expect(page.locator(".handoff")).to_contain_text(re.compile("Enviado a tus docentes.*recuperación", re.DOTALL))
    expect(page.locator("#welcome")).to_be_hidden()

    page.locator("#new-conversation").dispatch_event("click")
    expect(page.locator(".handoff")).to_have_count(0)
    reply_as_teacher("El **lunes**.", elsewhere=True)
    return_to(page)
    expect(page.locator("#teacher-replied")).to_contain_text("ha respondido en otra conversación")
    assert violations(page) == []
    with page.expect_response(lambda response: response.request.method == "PATCH" and response.ok):
        chat.button("Leer la respuesta").click()
    expect(page.locator(".teacher-reply")).to_be_focused()
    expect(page.locator(".teacher-reply")).to_contain_text("El lunes.")
    expect(page.locator("#teacher-replied")).to_be_hidden()


def test_a_course_without_a_teacher_says_so(page, deployment, tokens):
    chat = ChatPage(page).open(f"{deployment.url}/chat#token={tokens['alone'][0]}")
    chat.button("Ask my teacher").click()

    expect(chat.page.get_by_role("dialog")).to_contain_text("This course has no teacher in the tutor")
    expect(chat.button("Send to my teacher")).to_be_hidden()
    assert violations(chat.page) == []


def test_an_exam_that_starts_meanwhile_closes_the_sheet_and_keeps_the_support_contacts(page, link):
    chat = ChatPage(page).open(link("en"))
    chat.button("Ask my teacher").click()
    page.get_by_role("dialog").get_by_role("checkbox").check()
    lock = {"detail": "An exam is under way.", "until": "2099-01-01T00:00:00Z"}
    refusal = {"type": "urn:ela:problem:locked", "status": 423, "support": "Call 555 0100.", **lock}
    page.route(
        "**/handoffs", lambda route: route.fulfill(status=423, json=refusal, content_type="application/problem+json")
    )
    chat.amend("**/api/v1/me", lambda me: {**me, "lock": lock})

    chat.button("Send to my teacher").click()

    expect(page.locator("#gate")).to_contain_text("Call 555 0100.")
    expect(page.locator("dialog[open]")).to_have_count(0)
