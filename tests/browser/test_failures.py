import pytest
from playwright.sync_api import expect

from bench.stub_model import Refusal
from tests.browser.chat_page import FIRST, QUESTION


def refuse_token(route):
    route.continue_(headers={**route.request.headers, "authorization": "Bearer ela_expired"})


@pytest.mark.parametrize("reload", [False, True])
def test_a_message_whose_confirmation_was_lost_is_answered_once(chat, page, reload):
    accepted = []

    def lose_the_response(route):
        accepted.append(route.fetch().json()["id"])
        route.abort()

    page.route("**/turns", lose_the_response, times=1)
    chat.send()
    expect(chat.alert).to_contain_text("could not be reached")
    if reload:
        page.reload()
    expect(chat.box).to_have_value(QUESTION)

    chat.button("Send" if reload else "Try again").click()

    chat.wait_for_answers()
    expect(page.get_by_role("article")).to_have_id(accepted[0])
    expect(chat.box).to_have_value("")
    expect(chat.alert).to_be_hidden()


def test_a_proxys_error_page_is_not_shown_and_a_starter_is_kept(chat, page):
    page.route("**/turns", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))

    chat.button("Overhead").click()

    expect(chat.alert).to_contain_text("could not be reached")
    expect(chat.box).to_have_value("Explain “Overhead”")


def test_a_token_that_expires_keeps_the_typed_text(chat, page):
    page.route("**/turns", refuse_token)

    chat.send()

    expect(chat.alert).to_contain_text("Your link has expired")
    expect(chat.box).to_have_value(QUESTION)


def test_support_is_shown_even_when_the_message_is_refused(chat, page):
    page.route("**/turns", refuse_token)

    chat.send("I want to kill myself")

    expect(chat.alert.locator("strong")).to_contain_text("emergency number")
    expect(chat.alert).not_to_contain_text("**")


def test_the_next_question_is_answered_after_a_huge_message_and_gibberish(chat):
    chat.send("x" * 20_001)
    expect(chat.alert).to_contain_text("up to 20000 characters")
    expect(chat.box).to_have_value("x" * 20_001)
    chat.ask("qwfp zxcv arst")

    chat.ask()

    expect(chat.reply).to_contain_text(FIRST)


def test_an_answer_without_the_model_is_labelled(chat, page, model):
    def refuse(request):
        raise Refusal(400)

    model.script = refuse

    chat.ask()

    expect(page.get_by_role("article").get_by_text("Limited answer")).to_be_visible()


def test_a_failed_turn_can_be_sent_again(chat, page):
    failed = {"status": "failed", "reply": "Sorry.", "reply_html": "<p>Sorry.</p>", "citations": []}
    chat.amend("**/turns", lambda turn: {**turn, **failed})
    chat.send()
    expect(chat.reply).to_have_text("Sorry.")
    page.unroute("**/turns")

    chat.button("Send it again").click()

    chat.wait_for_answers()
    expect(chat.questions).to_have_text([QUESTION, QUESTION])


def test_a_rating_that_was_not_saved_is_not_shown_as_saved(chat, page):
    chat.ask()
    page.route("**/feedback", lambda route: route.abort())

    chat.button("This helped").click()

    expect(chat.alert).to_contain_text("Your rating was not saved.")
    expect(chat.button("This helped")).to_have_attribute("aria-pressed", "false")


def test_being_offline_or_too_quick_says_so_and_keeps_the_text(chat, page):
    page.context.set_offline(True)
    chat.send()
    expect(chat.alert).to_contain_text("You are offline. Reconnect")
    page.context.set_offline(False)

    for status, detail in [(429, "Try again in 9 seconds."), (500, "Please try again.")]:
        problem = {"type": "urn:ela:problem:any", "status": status, "detail": detail}
        refusal = {"status": status, "json": problem, "content_type": "application/problem+json"}
        page.route("**/turns", lambda route, _, refusal=refusal: route.fulfill(**refusal), times=1)
        chat.page.locator("#trouble-retry").click()
        expect(chat.alert).to_contain_text(f"{detail} Your message is still in the box below.")
        expect(chat.box).to_have_value(QUESTION)

    chat.page.locator("#trouble-retry").click()
    chat.wait_for_answers()
