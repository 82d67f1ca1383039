from datetime import UTC, datetime, timedelta
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import QUESTION, ChatPage

OTHER = "What is a <b>variable</b> cost?"


def choose(chat, title, action):
    chat.button(f"Options for “{title}”").press("Enter")
    chat.page.get_by_role("group", name="Conversation options").get_by_role("button", name=action).press("Enter")


def test_conversations_are_listed_searched_renamed_and_deleted_by_keyboard(chat, page):
    history, titles = page.get_by_role("navigation", name="Your conversations"), page.locator(".entry-title")
    search, name = history.get_by_role("searchbox"), history.get_by_role("textbox")
    expect(history).to_contain_text("Your conversations will appear here.")
    chat.ask()
    page.locator("#new-conversation").click()
    chat.ask(OTHER)
    expect(titles).to_have_text([OTHER, QUESTION])
    expect(history.get_by_role("heading")).to_have_text(["today"])
    expect(history.locator("[aria-current]")).to_contain_text(OTHER)

    search.fill("zebra")
    expect(history.get_by_role("status")).to_contain_text("No conversation mentions “zebra”")
    with page.expect_request("**/api/v1/conversations") as asked:
        search.fill("BREAK-ÉVEN point seesaw")
    assert asked.value.method == "POST"
    expect(titles).to_have_text([QUESTION])
    expect(history.locator("mark")).to_have_text("seesaw")
    assert violations(page) == []
    history.locator("[data-conversation]").press("Enter")
    expect(chat.questions).to_have_text([QUESTION])
    search.clear()

    page.route("**/conversations/*", lambda route: route.abort() if route.request.method != "GET" else route.fallback())
    choose(chat, OTHER, "Rename")
    page.keyboard.type("Costs\n")
    expect(history.get_by_role("alert")).to_contain_text("The new name was not saved.")
    expect(name).to_have_value("Costs")
    assert violations(page) == []
    page.unroute("**/conversations/*")
    page.keyboard.press("Enter")
    expect(chat.button("Costs")).to_be_focused()
    choose(chat, "Costs", "Rename")
    page.keyboard.type("Never mind")
    page.keyboard.press("Escape")
    expect(chat.button("Costs")).to_be_focused()

    choose(chat, QUESTION, "Delete")
    expect(chat.button("Cancel")).to_be_focused()
    expect(page.get_by_role("dialog")).to_contain_text("flagged for wellbeing stays with your teachers")
    assert violations(page) == []
    chat.button("Delete").press("Enter")
    expect(chat.questions).to_have_count(0)
    expect(chat.box).to_be_focused()
    page.reload()
    expect(titles).to_have_text(["Costs"])


def test_in_a_spanish_drawer_it_asks_only_once_opened_and_loads_more_on_scroll(page, new_link):
    now, asked = datetime.now(UTC), []
    entries = [
        {"id": str(uuid4()), "title": f"Tema {n}", "active_at": (now - timedelta(days=n // 2)).isoformat()}
        for n in range(40)
    ]

    def answer(route):
        asked.append(route.request.url)
        is_first = "cursor" not in route.request.url
        route.fulfill(json={"conversations": entries[:30] if is_first else entries[30:], "next": is_first or None})

    page.set_viewport_size({"width": 360, "height": 640})
    page.route("**/conversations?*", answer)
    chat, listed = ChatPage(page), page.locator("[data-conversation]")
    chat.amend("**/me", lambda me: {**me, "teacher": {**me["teacher"], "unread": [entries[1]["id"]]}})
    chat.open(new_link("PY101")).ask("Hola")
    assert asked == []

    page.locator("#open-sidebar").click()
    expect(listed).to_have_count(30)
    expect(page.get_by_role("navigation").get_by_role("heading").nth(1)).to_have_text("ayer")
    expect(page.get_by_role("navigation").get_by_role("button", name="Nueva respuesta")).to_contain_text("Tema 1")
    chat.button("Opciones de «Tema 0»").click()
    assert violations(page) == []
    chat.button("Borrar").click()
    page.get_by_role("dialog", name="¿Borrar esta conversación?").get_by_role("button", name="Cancelar").click()
    expect(chat.button("Opciones de «Tema 0»")).to_be_focused()
    page.locator("#history-scroller").evaluate("(list) => list.scrollTo(0, list.scrollHeight)")

    expect(listed).to_have_count(40)
    assert len(asked) == 2
