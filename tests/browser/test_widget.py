from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import QUESTION, ChatPage

REFUSE_STORAGE = "Object.defineProperty(window, 'sessionStorage', { get() { throw new DOMException() } })"


class Widget(ChatPage):
    def __init__(self, page):
        super().__init__(page.frame_locator("iframe"))
        self.tab = page
        self.launcher = page.get_by_role("button", name="Ask the tutor")
        self.panel = page.get_by_role("dialog", name="Course tutor")

    def launch(self):
        self.launcher.press("Enter")
        expect(self.box).to_be_focused()
        return self

    def return_to_the_tab(self):
        self.tab.evaluate("dispatchEvent(new Event('focus'))")


@pytest.fixture
def activity(course_site):
    course_site.log_in_someone_new()
    return f"{course_site.url}/mod/page/view.php?sesskey=private&id=3&q=private#private"


@pytest.fixture
def widget(page, activity):
    page.goto(activity)
    return Widget(page).launch()


def test_the_widget_is_silent_until_opened_and_a_whole_turn_works_by_keyboard(page, activity, course_site, model):
    asked, widget = [], Widget(page)
    page.on("request", lambda request: asked.append(request.url))
    page.goto(activity, wait_until="networkidle")
    colours = f"/chat/launcher.css?{urlencode({'moodle': course_site.url})}"
    assert [url.removeprefix(course_site.tutor) for url in asked[1:]] == ["/static/chat/widget.js", colours]

    widget.launch()
    expect(widget.page.get_by_text("is an AI and can be wrong")).to_be_in_viewport()
    assert model.requests == []
    with page.expect_request("**/turns") as sent:
        page.keyboard.type(f"{QUESTION}\n")
    widget.wait_for_answers()
    page.keyboard.press("Escape")

    expect(widget.panel).to_be_hidden()
    expect(widget.launcher).to_be_focused()
    where = {"title": "Overhead & <rates>", "url": f"{course_site.url}/mod/page/view.php?id=3", "module": 3}
    assert sent.value.post_data_json["page"] == where
    assert page.context.cookies() == []
    assert "ela_" not in page.evaluate("JSON.stringify(sessionStorage)")
    widget.launch()


def test_a_link_to_moodle_opens_around_the_conversation_though_the_frame_has_no_storage(page, activity, course_site):
    page.add_init_script(f"if (window !== top) {REFUSE_STORAGE}")
    book = f"{course_site.url}/mod/book/view.php?id=4"
    reply = {"status": "done", "reply": "Book", "reply_html": f'<a href="{book}" target="_blank">Book</a>'}
    ChatPage(page).amend("**/turns", lambda turn: {**turn, **reply})
    page.goto(activity)
    widget = Widget(page).launch()
    widget.ask()

    widget.page.get_by_role("link", name="Book").click()

    expect(page).to_have_url(book)
    expect(widget.questions).to_have_text([QUESTION])
    assert page.evaluate("document.activeElement === document.body")


def test_on_a_phone_the_panel_fills_the_screen_even_with_no_storage_at_all(page, activity):
    page.add_init_script(REFUSE_STORAGE)
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(activity)
    widget = Widget(page).launch()
    assert widget.panel.bounding_box() == {"x": 0, "y": 0, "width": 375, "height": 667}

    page.get_by_role("button", name="Close the tutor").click()

    expect(widget.launcher).to_be_focused()


def test_the_token_is_renewed_early_and_after_a_refusal_until_the_moodle_session_ends(page, activity, course_site):
    page.clock.install()
    page.goto(activity)
    widget = Widget(page).launch()
    expired = {"authorization": "Bearer ela_expired"}
    page.route("**/turns", lambda route: route.continue_(headers={**route.request.headers, **expired}), times=1)
    widget.ask()
    assert course_site.tickets == 2

    with page.expect_response("**/sessions"):
        page.clock.fast_forward("14:00")
    widget.ask()
    assert course_site.tickets == 3

    course_site.ticket_status = 401
    page.clock.fast_forward("14:00")
    widget.return_to_the_tab()
    expect(widget.alert).to_contain_text("Your Moodle session has ended")
    expect(widget.questions).to_have_count(0)
    course_site.log_in_someone_new()
    widget.button("Reload the page").click()
    expect(widget.box).to_be_visible()
    expect(widget.questions).to_have_count(0)


def test_messages_from_other_windows_are_ignored_both_ways(widget, page, course_site):
    page.evaluate("postMessage({ type: 'ticket' }, '*'); postMessage({ type: 'close' }, '*')")
    page.get_by_role("link").focus()
    page.frames[1].evaluate("postMessage({ type: 'focus' }, '*')")
    page.wait_for_timeout(200)

    expect(page.get_by_role("link")).to_be_focused()
    expect(widget.panel).to_be_visible()
    assert course_site.tickets == 1


def test_an_attempt_takes_old_answers_off_an_open_tab_and_its_end_brings_them_back(page, activity, course_site):
    page.clock.install()
    page.goto(activity)
    widget = Widget(page).launch()
    widget.ask()
    widget.box.fill("A draft")

    course_site.report_attempt(in_progress=True)
    widget.return_to_the_tab()

    expect(widget.alert).to_contain_text("“Midterm”: until you submit it")
    expect(widget.questions).to_have_count(0)
    expect(widget.box).to_be_hidden()
    course_site.report_attempt(in_progress=False)
    page.clock.fast_forward("00:15")
    expect(widget.questions).to_have_text([QUESTION])
    expect(widget.box).to_have_value("A draft")


def test_my_learning_closes_without_the_panel_and_gives_way_to_a_lock(widget, page, course_site):
    learning = widget.page.get_by_role("dialog", name="My learning")
    widget.button("My learning").click()
    expect(learning).to_be_visible()
    page.keyboard.press("Escape")
    expect(learning).to_be_hidden()
    widget.button("My learning").click()
    expect(learning).to_be_visible()

    course_site.report_attempt(in_progress=True)
    widget.return_to_the_tab()

    expect(learning).to_be_hidden()
    expect(widget.alert).to_contain_text("“Midterm”")


def test_a_student_in_danger_is_shown_support_though_an_attempt_has_just_locked_the_page(widget, course_site):
    course_site.report_attempt(in_progress=True)

    widget.send("I want to kill myself")

    expect(widget.page.get_by_role("heading", name="The tutor is paused")).to_be_visible()
    expect(widget.page.get_by_role("main")).to_contain_text("emergency number")
