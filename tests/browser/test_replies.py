"""What a student can do with an answer."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import ChatPage
from tests.support import varied_explanations


def test_one_tap_follows_up_the_latest_explanation_only(chat, page, model):
    model.script = varied_explanations()
    chat.ask()

    for count, name in enumerate(["Simpler", "An example", "Explain it another way"], start=2):
        chat.button(name).click()
        chat.wait_for_answers(count)

    expect(chat.questions.nth(1)).to_have_text("Explain it in simpler words")
    expect(chat.button("Simpler")).to_have_count(1)
    assert violations(page) == []
    with page.expect_request("**/turns") as sent:
        chat.button("Quiz me").click()
    assert sent.value.post_data_json["practise"]["concept"]
    expect(chat.button("Simpler")).to_have_count(0)


def test_a_reason_for_a_thumbs_down_and_why_work_in_spanish_on_a_phone(page, new_link):
    page.set_viewport_size({"width": 360, "height": 640})
    chat = ChatPage(page).open(new_link(path="/chat?lang=es"))
    chat.ask()
    down, comment = page.locator(".thumb").last, page.get_by_label("Añade un comentario")

    chat.button("¿Por qué esta respuesta?").click()
    down.click()
    chat.button("Difícil de seguir").click()
    comment.fill("Muy abstracto")

    expect(page.locator(".why")).to_contain_text("Te expliqué la idea en sí porque")
    assert violations(page) == []
    comment.press("Enter")
    expect(down).to_be_focused()
    page.reload()
    down.click()
    expect(chat.button("Difícil de seguir")).to_have_attribute("aria-pressed", "true")
    expect(comment).to_have_value("Muy abstracto")
    chat.button("Un ejemplo").click()
    expect(chat.questions.last).to_have_text("Give me an example")  # the conversation is in English


def test_a_button_leads_back_to_the_latest_answer(chat, page):
    chat.ask()
    chat.ask("What is overhead?")
    jump = chat.button("Jump to the latest")
    expect(jump).to_be_hidden()

    page.locator("#scroller").press("Home")
    expect(jump).to_be_visible()
    assert violations(page) == []
    jump.press("Enter")

    expect(chat.reply).to_be_in_viewport()
    expect(page.locator("#scroller")).to_be_focused()
