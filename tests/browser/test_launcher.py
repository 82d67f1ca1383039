"""The launcher and the panel as guests on somebody else's page."""

import gzip
import json
from html import escape
from pathlib import Path

import pytest
from playwright.sync_api import expect

import chat
from tests.browser.accessibility import violations
from tests.browser.test_widget import Widget
from tests.moodle_plugin.test_package import strings

HOSTILE = """
html { font-size: 40px; direction: rtl }
* { color: red !important; font: italic 31px/3 serif !important; letter-spacing: 4px !important; margin: 9px !important;
  text-transform: uppercase !important; direction: rtl !important; --accent: red !important; --lift: 200px !important }
div { transform: scale(.5) !important; opacity: .2 !important; visibility: hidden !important; display: none !important }
"""
LOOKS = """element => {
  const style = getComputedStyle(element);
  return Object.fromEntries([...style].map(name => [name, style.getPropertyValue(name)]));
}"""
KEYBOARD = """() => {
  Object.defineProperties(visualViewport, { height: { value: 330 }, offsetTop: { value: 120 } });
  visualViewport.dispatchEvent(new Event("resize"));
}"""
PHONE = {"width": 360, "height": 640}


@pytest.fixture
def visit(page, course_site):
    course_site.log_in_someone_new()

    def visit(path="/course/view.php?id=2", *, attributes="", headers=None):
        html = f"""<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
            <title>Course</title><button>Save</button><script async src="{course_site.tutor}/static/chat/widget.js"
            data-ticket-url="/ticket.php?id=2" data-lang="en" {attributes}></script>"""
        course_site.page = (html, headers or {})
        page.goto(course_site.url + path)
        return Widget(page)

    yield visit
    course_site.page = None


def test_the_loader_is_under_ten_kilobytes():
    assert len(gzip.compress((Path(chat.__file__).parent / "static/chat/widget.js").read_bytes())) < 10_000


def test_the_pages_styles_and_ours_leave_each_other_alone(visit, page):
    widget = visit().launch()
    ours = [widget.launcher, widget.panel, page.get_by_role("button", name="Close the tutor"), page.locator("iframe")]
    theirs = [page.locator("html"), page.locator("body"), page.get_by_role("button", name="Save")]
    beside_us = [each.evaluate(LOOKS) for each in theirs]
    before = [(each.evaluate(LOOKS), each.bounding_box()) for each in ours]

    hostile = page.add_style_tag(content=HOSTILE)

    assert [(each.evaluate(LOOKS), each.bounding_box()) for each in ours] == before
    hostile.evaluate("style => { style.remove(); document.getElementById('ela-tutor').remove() }")
    assert [each.evaluate(LOOKS) for each in theirs] == beside_us


def test_under_a_strict_policy_the_launcher_has_the_sites_colour_and_survives_without_it(visit, page, course_site):
    policy = f"default-src 'self' {course_site.tutor}; require-trusted-types-for 'script'"
    page.route("**/launcher.css?*", lambda route: route.abort())
    expect(visit().launcher).to_have_css("background-color", "rgb(15, 107, 98)")

    page.route("**/launcher.css?*", lambda route: route.fulfill(body=":host{--accent:#800}", content_type="text/css"))
    widget = visit(headers={"Content-Security-Policy": policy}).launch()

    expect(widget.launcher).to_have_css("background-color", "rgb(136, 0, 0)")


def test_the_panel_speaks_the_plugins_words_follows_the_theme_and_stays_enlarged(visit, page):
    words = {key.removeprefix("widget_"): text for key, text in strings("es").items() if key.startswith("widget_")}
    widget = visit(attributes=f'data-words="{escape(json.dumps(words))}"')
    launcher, panel = page.get_by_role("button", name="Pregunta al tutor"), page.locator("dialog")
    expect(launcher).to_be_visible()
    assert violations(page) == []
    launcher.click()
    expect(widget.box).to_be_focused()

    page.frames[1].evaluate("parent.postMessage({ type: 'theme', scheme: 'dark' }, '*')")
    expect(panel).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Ampliar el panel").press("Enter")

    expect(page.get_by_role("button", name="Reducir el panel")).to_be_focused()
    assert violations(page) == []
    page.reload()
    expect(panel).to_have_css("width", "1080px")


def test_on_a_phone_a_notifications_link_opens_the_panel_which_stays_above_the_keyboard(visit, page, course_site):
    page.set_viewport_size(PHONE)
    widget = visit("/course/view.php?id=2#ela-tutor")
    expect(widget.box).to_be_visible()
    assert page.url == f"{course_site.url}/course/view.php?id=2"

    page.evaluate(KEYBOARD)

    assert widget.panel.bounding_box() == {"x": 0, "y": 120, "width": 360, "height": 330}
    expect(widget.box).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Close the tutor").click()
    page.evaluate("location.hash = 'ela-tutor'")
    expect(widget.panel).to_be_visible()


def test_on_the_mobile_apps_page_the_chat_is_open_and_cannot_be_closed(visit, page):
    widget = visit(attributes="data-alone")

    widget.box.press("Escape")
    widget.ask()

    assert widget.panel.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    expect(widget.launcher.or_(page.get_by_role("button", name="Close the tutor"))).to_have_count(0)


def test_a_conversation_under_way_is_offered_a_new_pages_starter_once(visit, page):
    summary = {"kind": "page", "label": "Summarise “Budgets”", "reason": "On this page", "message": "Explain budgets"}
    page.route("**/me/starters?*module=5*", lambda route: route.fulfill(json={"starters": [summary]}))
    widget = visit().launch()
    widget.ask()
    offer = widget.page.get_by_role("group", name="On this page")
    expect(offer).to_be_hidden()

    visit("/mod/page/view.php?id=5", attributes='data-module="5"')
    expect(offer).to_be_visible()
    assert violations(page) == []
    widget.button("Summarise “Budgets”").click()

    widget.wait_for_answers(2)
    expect(offer).to_be_hidden()
