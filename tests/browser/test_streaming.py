import json
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import FIRST, LAST, QUESTION


def paragraph(number, html):
    progress = json.dumps({"stage": "writing", "html": html})
    return f"id: {number}\nevent: paragraph\ndata: {{}}\n\nevent: progress\ndata: {progress}\n\n"


def test_the_first_paragraph_shows_before_the_model_ends_and_again_after_a_reload(chat, page, go_on):
    chat.send()
    expect(chat.reply).to_have_text(FIRST)
    expect(page.locator(".answer .activity")).to_have_text("Writing…")
    assert violations(page) == []

    page.reload()
    expect(chat.reply).to_have_text(FIRST)
    go_on()

    expect(chat.paragraphs).to_have_text([FIRST, LAST])


def test_a_broken_stream_resumes_after_its_last_event_and_withdrawn_text_goes(chat, page, go_on):
    streams = {
        "0": paragraph(1, "<p>Withdrawn</p>") + paragraph(3, "<p>One</p>") + "id: 4\nevent: par",
        "3": paragraph(4, "<p>One</p><p>Two</p>"),
        "4": ": waiting\n\n",
    }
    page.route("**/turns/*", lambda route: route.abort())  # a poll would bring the real text
    page.route("**/events", lambda route: route.fulfill(body=streams[route.request.headers["last-event-id"]]))

    chat.send()

    expect(chat.reply.locator("p")).to_have_text(["One", "Two"])


@pytest.mark.parametrize(
    "proxy",
    [lambda route: route.fulfill(status=403, body="Blocked"), lambda route: None],
    ids=["blocked", "held back"],
)
def test_polling_takes_over_from_a_stream_that_does_not_get_through(chat, page, go_on, proxy):
    page.route("**/events", proxy)

    chat.send()
    expect(chat.reply).to_have_text(FIRST)
    go_on()

    expect(chat.paragraphs).to_have_text([FIRST, LAST])


def test_streaming_goes_on_when_a_lost_connection_returns(chat, page, go_on):
    page.route("**/turns/**", lambda route: route.abort())
    chat.send()
    expect(page.locator(".answer .activity")).to_contain_text("Reconnecting")

    page.unroute("**/turns/**")

    expect(chat.reply).to_have_text(FIRST)


def test_a_message_sent_during_an_answer_is_answered_next(chat, go_on):
    chat.send()
    expect(chat.reply).to_have_text(FIRST)

    chat.send("What is overhead?")
    expect(chat.questions).to_have_count(2)
    go_on()

    chat.wait_for_answers(2)


def test_an_answer_is_stopped_by_keyboard_and_sent_again_after_a_reload(chat, page, go_on):
    chat.box.fill(QUESTION)
    chat.button("Send").dblclick()
    expect(chat.reply).to_have_text(FIRST)
    chat.box.press("Enter")
    page.route("**/cancel", lambda route: route.abort(), times=1)
    chat.button("Stop the answer").press("Enter")
    expect(chat.alert).to_contain_text("The answer was not stopped.")

    page.keyboard.press("Enter")

    expect(page.get_by_text("You stopped this answer.").first).to_be_visible()
    expect(chat.button("Send")).to_be_focused()
    expect(chat.alert).to_be_hidden()
    assert violations(page) == []
    go_on()
    page.reload()
    expect(chat.reply).to_have_text(FIRST)
    chat.button("Send it again").click()
    expect(chat.paragraphs).to_have_text([FIRST, LAST])


def test_a_silent_model_is_owned_up_to_until_it_answers(chat, page, model):
    answers = threading.Event()
    model.script = lambda request: FIRST if answers.wait(60) else ""
    page.clock.install()
    chat.send()
    expect(page.locator(".answer .activity")).to_have_text("Writing…")

    page.clock.fast_forward(31_000)

    expect(page.get_by_text("This is taking a while")).to_be_visible()
    answers.set()
    chat.wait_for_answers()
    expect(page.get_by_text("This is taking a while")).to_be_hidden()
