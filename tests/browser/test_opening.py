import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import QUESTION, ChatPage


def test_opening_shows_the_course_and_its_topics_without_calling_a_model(chat, page, model):
    expect(page.get_by_role("heading", level=1)).to_have_text("Cost Accounting")
    expect(chat.button("Overhead")).to_be_visible()
    expect(chat.button("What is due?")).to_have_count(0)
    assert model.requests == []


@pytest.mark.parametrize("path", ["/chat", "/chat/"])
def test_the_token_leaves_the_address_bar_and_survives_a_reload(page, new_link, deployment, path):
    chat = ChatPage(page).open(new_link(path=path))

    response = page.reload()

    expect(chat.box).to_be_visible()
    assert page.url == deployment.url + path
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]


@pytest.mark.parametrize(("fragment", "advice"), [("", "personal link"), ("#token=ela_old…", "has expired")])
def test_a_missing_or_bad_token_is_explained(page, deployment, fragment, advice):
    page.goto(f"{deployment.url}/chat{fragment}")

    expect(page.get_by_role("alert")).to_contain_text(advice)
    expect(page.get_by_role("textbox")).to_be_hidden()


def test_another_link_in_the_same_tab_switches_person_course_and_language(chat, page, new_link):
    chat.ask()
    chat.box.fill("A private draft")

    page.goto(new_link("PY101"))

    expect(page.get_by_role("heading", level=1)).to_have_text("Introducción a Python")
    expect(page.get_by_text("Este curso aún no tiene material")).to_be_visible()
    expect(chat.questions).to_have_count(0)
    expect(chat.box).to_have_value("")


@pytest.mark.parametrize(
    ("course", "query", "language", "refusal"),
    [
        ("PY101", "", "es", "Un mensaje puede tener hasta"),
        ("PY101", "?lang=en", "en", "A message can have up to"),
        ("PY101", "?lang=ja", "es", "Un mensaje puede tener hasta"),
        ("ACC101", "?lang=es-MX", "es", "Un mensaje puede tener hasta"),
    ],
)
def test_the_page_and_the_api_speak_the_chosen_language(page, new_link, course, query, language, refusal):
    chat = ChatPage(page).open(new_link(course, f"/chat{query}"))

    chat.send("x" * 20_001)

    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(chat.alert).to_contain_text(refusal)


def test_the_page_works_where_the_browser_refuses_storage(page, new_link):
    page.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw new DOMException() } })")
    chat = ChatPage(page).open(new_link())

    chat.ask()

    expect(chat.questions).to_have_text([QUESTION])


def test_a_banner_follows_the_model_until_it_is_ready(page, new_link):
    model = {"state": "fetching", "done_bytes": 850_000_000, "total_bytes": 3_400_000_000}
    chat = ChatPage(page)
    chat.amend("**/me", lambda me: {**me, "model": model})
    chat.open(new_link())
    expect(page.get_by_text("850 of 3,400 MB")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_js_property("position", 0.25)

    model["state"] = "ready"

    expect(page.get_by_text("850 of 3,400 MB")).to_be_hidden()


def test_starters_arrive_without_moving_anything_and_a_deadline_takes_its_cards_place(page, new_link):
    held = []
    page.route("**/me/starters?*", lambda route: held.append(route))
    page.set_viewport_size({"width": 360, "height": 640})
    with page.expect_request("**/me/starters?quick=true*"):
        chat = ChatPage(page).open(new_link(path="/chat?lang=es"))
    cards = page.get_by_role("list", name="Formas de empezar")
    expect(page.locator("#greeting")).to_have_text(re.compile("Buen[oa]s (días|tardes|noches)"))
    place = cards.bounding_box()
    answer = held[0].fetch().json()
    answer["starters"][0].update(kind="due", label="¿Qué vence?")
    with page.expect_request("**/me/starters?quick=false*"):
        held[0].fulfill(json=answer)
    chat.button("¿Qué vence?").focus()

    answer["starters"][0].update(kind="deadline", label="Ensayo " * 30, reason="Vence hoy")
    held[1].fulfill(json=answer)

    expect(cards.locator("button:focus")).to_have_accessible_description("Vence hoy")
    assert cards.bounding_box() == place
    assert violations(page) == []
    cards.get_by_role("button").nth(1).click()
    expect(chat.questions).to_contain_text("Explícame «")
