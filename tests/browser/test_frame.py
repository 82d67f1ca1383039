"""What stands around the conversation: the sidebar, the themes, the language and the institution's look."""

import pytest
from playwright.sync_api import expect

from chat.palette import palette
from tests.browser.accessibility import violations
from tests.browser.chat_page import ChatPage

PHONE = {"width": 360, "height": 640}
DARK_PAGE, LIGHT_PAGE = "rgb(25, 25, 26)", "rgb(253, 253, 252)"
# As iOS does it: the window keeps its size, and only the visual viewport says what the keyboard leaves.
RAISE_KEYBOARD = """([height, offsetTop]) => {
  for (const [name, value] of Object.entries({ height, offsetTop })) {
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  }
  visualViewport.dispatchEvent(new Event("resize"));
}"""


def test_the_sidebar_collapses_stays_so_and_makes_way_for_the_dashboard(chat, page):
    sidebar = page.get_by_role("complementary", name="Conversations and settings")
    chat.button("Close the sidebar").press("Enter")
    expect(chat.button("Open the sidebar")).to_be_focused()
    page.reload()
    expect(chat.button("New conversation")).to_be_visible()
    expect(sidebar).to_be_hidden()

    chat.button("Open the sidebar").press("Enter")
    expect(chat.button("Close the sidebar")).to_be_focused()
    page.set_viewport_size({"width": 1100, "height": 720})
    chat.button("My learning").click()
    expect(sidebar).to_be_hidden()
    page.keyboard.press("Escape")
    expect(sidebar).to_be_visible()


def test_on_a_phone_the_drawer_holds_the_focus_and_gives_it_back(page, new_link):
    page.set_viewport_size(PHONE)
    chat = ChatPage(page).open(new_link(path="/chat?lang=es"))
    drawer, opener = page.get_by_role("dialog", name="Conversaciones y ajustes"), chat.button("Abrir la barra lateral")

    opener.press("Enter")
    expect(chat.button("Cerrar la barra lateral")).to_be_focused()
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    opener.click()
    page.mouse.click(350, 300)
    expect(drawer).to_be_hidden()
    opener.click()
    chat.button("Nueva conversación").click()

    expect(drawer).to_be_hidden()
    expect(chat.box).to_be_focused()


def test_in_moodle_escape_closes_the_drawer_before_the_panel_and_the_host_hears_of_the_theme(page, course_site):
    course_site.log_in_someone_new()
    page.goto(f"{course_site.url}/course/view.php?id=2")
    page.evaluate("addEventListener('message', ({ data }) => data.type === 'theme' && (window.scheme = data.scheme))")
    page.get_by_role("button", name="Ask the tutor").click()
    chat, panel = ChatPage(page.frame_locator("iframe")), page.get_by_role("dialog", name="Course tutor")

    chat.button("Open the sidebar").click()
    expect(chat.button("Español")).to_be_hidden()
    chat.page.get_by_role("radio", name="Dark theme").check()
    page.wait_for_function("window.scheme === 'dark'")
    page.keyboard.press("Escape")
    expect(chat.button("Open the sidebar")).to_be_focused()
    chat.box.fill("The panel is still open")
    expect(panel).to_be_visible()
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()


def test_a_chosen_theme_and_language_are_remembered_and_the_typed_text_is_kept(chat, page):
    body = page.locator("body")
    chat.box.fill("Half a thought")
    page.get_by_role("radio", name="Dark theme").check()
    chat.button("Español").click()

    expect(page.get_by_role("radio", name="Tema oscuro")).to_be_checked()
    expect(chat.button("Español")).to_have_attribute("aria-pressed", "true")
    expect(chat.box).to_have_value("Half a thought")
    page.route("**/main.js", lambda route: route.abort(), times=1)
    page.reload()
    expect(body).to_have_css("background-color", DARK_PAGE)  # before any module has run
    page.reload()
    page.get_by_role("radio", name="Igual que el dispositivo").check()
    expect(body).to_have_css("background-color", LIGHT_PAGE)
    page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", DARK_PAGE)


@pytest.mark.parametrize("size", [{"width": 1280, "height": 800}, PHONE])
def test_the_empty_chat_and_the_gate_are_accessible_in_an_institutions_yellow(page, new_link, size):
    changes = {
        "institution": {"name": "Northfield <b>", "logo": "/static/chat/icon.svg", "colours": palette("#ffff00")}
    }
    page.set_viewport_size(size)
    chat = ChatPage(page)
    chat.amend("**/me", lambda me: me | changes)
    chat.open(new_link())
    expect(page.locator("#institution")).to_have_text("Northfield <b>")
    assert violations(page) == []

    changes["lock"] = {"detail": "Paused for the final exam.", "until": "2099-01-01T00:00:00Z"}
    if size == PHONE:
        chat.button("Open the sidebar").click()
    page.evaluate("dispatchEvent(new Event('focus'))")

    expect(page.locator("#gate .logo")).to_be_visible()
    expect(page.locator("#gate .mark")).to_have_css("background-color", "rgb(255, 255, 0)")
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert violations(page) == []


def test_the_box_and_the_bar_stay_within_what_a_keyboard_leaves_in_sight(chat, page):
    page.set_viewport_size(PHONE)

    page.evaluate(RAISE_KEYBOARD, [330, 200])

    bar, box = page.locator(".bar").bounding_box(), page.locator("#composer").bounding_box()
    assert (bar["y"], bar["width"]) == (200, 360)
    assert 500 < box["y"] + box["height"] <= 530
    assert page.locator("#scroller").bounding_box()["height"] > 150
    page.evaluate(RAISE_KEYBOARD, [640, 0])
    assert page.locator("#chat").bounding_box() == {"x": 0, "y": 0, **PHONE}
