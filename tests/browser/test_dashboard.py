"""The dashboard in states that are set up through the API's answers."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.dashboard_samples import concepts, deadline, path, step

PHONE = {"width": 360, "height": 640}
MARKUP = "<img src=x> & <b>bold</b>"
RETURN_TO_THE_TAB = "dispatchEvent(new Event('focus'))"
# The ids of concepts whose box leaves the screen, is overflowed by its name, or is touched by another or by an arrow.
CLASHES = """map => {
  const boxes = [...map.querySelectorAll(".box")].map((box) => [box.parentNode, box.getBoundingClientRect()]);
  const points = [...map.querySelectorAll("#map-arrows path")].flatMap((arrow) =>
    Array.from({ length: arrow.getTotalLength() / 8 - 1 }, (_, index) =>
      arrow.getPointAtLength(4 + index * 8).matrixTransform(arrow.getScreenCTM())));
  const holds = (box, { x, y }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  return boxes.filter(([node, box]) => box.left < 0 || box.right > innerWidth
    || node.querySelector(".name").getBoundingClientRect().width > box.width
    || [...points, ...boxes.map(([, other]) => other)].some((other) => other !== box && holds(box, other))
  ).map(([node]) => node.id);
}"""


@pytest.fixture
def api(page):
    """What each route under /me answers; a test changes it as it goes."""
    answers = {"path": {"path": None}, "progress": {"concepts": []}, "due": {}}
    for name in answers:
        page.route(f"**/me/{name}", lambda route: route.fulfill(json=answers[route.request.url.rpartition("/")[2]]))
    return answers


def open_tab(chat, name):
    chat.button("My learning").click()
    chat.page.get_by_role("tab", name=name).click()
    return chat.page.get_by_role("tabpanel", name=name)


def sent_by(page, button):
    with page.expect_request("**/turns") as request:
        button.press("Enter")
    return request.value.post_data_json


def test_the_path_loads_when_opened_and_changes_beside_the_chat_without_moving_the_student(chat, page, api):
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [url for url in fetched if "/dashboard/" in url or url.endswith(("/path", "/progress", "/due"))] == []
    steps = [step(1, title=MARKUP, url="javascript:alert(1)"), *map(step, range(2, 10))]
    api["path"] = {"path": path(steps, goal=MARKUP)}
    panel = open_tab(chat, "Path")
    expect(panel.locator(".is-next h4")).to_contain_text(MARKUP)
    expect(panel.get_by_role("link")).to_have_count(8)
    box, beside = chat.box.bounding_box(), panel.bounding_box()
    assert box["x"] + box["width"] < beside["x"]

    tick = panel.get_by_role("checkbox", name="Step 8 done")
    page.route("**/me/path/steps/8", lambda route: route.abort())
    tick.press("Space")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("The step was not changed.")
    expect(tick).not_to_be_checked()
    place = tick.bounding_box()["y"]
    steps = [step(1, state="done", done_by="moodle"), *steps[1:], step(10, is_new=True)]
    api["path"] = {"path": path(steps, revision=2, changed="You finished a step.")}
    page.evaluate(RETURN_TO_THE_TAB)

    news = "You finished a step. 1 of 10 done · about 1 hr 48 min to go. New: Reading 10. Next: Reading 2."
    expect(page.locator("#learning-news")).to_have_text(news)
    expect(panel.get_by_role("listitem").first).to_contain_text("Done in Moodle")
    expect(tick).to_be_focused()
    assert tick.bounding_box()["y"] == pytest.approx(place, abs=1)
    api["path"] = {"path": path([step(1, state="done", done_by="student")], revision=3)}
    chat.ask()
    expect(panel.get_by_role("heading", name="You have finished this path")).to_be_visible()
    expect(panel.get_by_label("Goal (optional)")).to_be_visible()


@pytest.mark.parametrize("count", [10, 120])
def test_the_map_fits_a_phone_and_works_by_keyboard(chat, page, api, count):
    page.set_viewport_size(PHONE)
    api |= {"progress": {"concepts": concepts(count)}, "path": {"path": path([step(4)])}}
    panel = open_tab(chat, "Progress")
    chart, card = panel.get_by_role("group", name="Concept map"), panel.get_by_role("region", name="Chosen concept")
    expect(chart.get_by_role("button")).to_have_count(count)
    expect(chart.locator("#map-arrows path")).to_have_count(count // 7 + 1)
    assert chart.evaluate(CLASHES) == []

    chart.locator("[tabindex='0']").press("ArrowRight")
    expect(chart.get_by_role("button", name="break-even point 4 · Mastery: 40%. · Step 1 of")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(card).to_contain_text("70%")
    expect(card).to_contain_text("Builds on: break-even point 4")
    page.keyboard.press("Tab")
    expect(card.get_by_role("button", name="Practise “margin of safety 7”")).to_be_focused()
    last = chart.get_by_role("button").last
    card.get_by_role("button", name="Back to the map").press("Enter")
    page.keyboard.press("End")
    page.keyboard.press("Space")
    assert last.bounding_box()["y"] + last.bounding_box()["height"] < card.bounding_box()["y"]
    chart.get_by_role("button", name="margin of safety 7 ·").click()
    panel.get_by_role("radio", name="List").check()
    expect(panel.locator(".standing", has_text="Mastery: 70%").first).to_contain_text("Builds on: break-even point 4")
    panel.get_by_role("radio", name="Map").check()

    assert sent_by(page, card.get_by_role("button", name="Explain it"))["message"] == "Explain “margin of safety 7”"
    expect(panel).to_be_hidden()


def test_what_is_due_comes_overdue_first_on_the_students_clock_and_says_what_it_cannot_show(chat, page):
    page.clock.set_fixed_time("2030-03-05T13:00:00Z")
    panel = open_tab(chat, "Due")
    expect(panel).to_contain_text("no Moodle records")
    due = {"state": "no_consent", "as_of": None, "deadlines": [], "reviews": [{"id": 7, "name": "fixed cost"}]}
    due["time_zone"] = "Asia/Tokyo"
    page.route("**/me/due", lambda route: route.fulfill(json=due))

    for state, words in {"no_consent": "not allowed", "unavailable": "not answering", "ok": "no deadlines"}.items():
        due["state"] = state
        page.evaluate(RETURN_TO_THE_TAB)
        expect(panel.get_by_text(words)).to_be_visible()
    due["as_of"] = "2030-03-05T00:15:00Z"
    due["deadlines"] = [
        deadline("Reading", "2030-03-01T00:00:00Z", "expected"),
        deadline("Essay", "2030-03-04T03:00:00Z", overdue=True),
        deadline("Quiz", "2030-03-05T16:30:00Z", "closes"),
    ]
    page.evaluate(RETURN_TO_THE_TAB)

    expect(panel.get_by_role("link")).to_have_text(["Essay", "Reading", "Quiz"])
    expect(panel.locator(".deadline").last.locator("small")).to_have_text(["Closes Wed, Mar 6, 1:30 AM", "tomorrow"])
    expect(panel).to_contain_text("last read (Tue, Mar 5, 9:15 AM)")
    assert sent_by(page, panel.get_by_role("button", name="Practise “fixed cost”"))["practise"] == {"concept": 7}


@pytest.mark.parametrize("size", [{"width": 1280, "height": 800}, PHONE])
def test_every_tab_is_accessible(chat, page, api, size):
    page.set_viewport_size(size)
    deadlines = [deadline("Essay", "2020-03-04T03:00:00Z", overdue=True), deadline("Quiz", "2099-03-05T16:30:00Z")]
    api["due"] = {"state": "ok", "as_of": None, "time_zone": "UTC", "deadlines": deadlines, "reviews": []}
    api["path"] = {"path": path([step(1, state="done", done_by="moodle"), step(4), step(5, is_new=True)])}
    api["progress"] = {"concepts": concepts(10)}
    chat.button("My learning").click()

    for name in ("Path", "Progress", "Due", "Profile"):
        page.get_by_role("tab", name=name).click()
        expect(page.get_by_role("tabpanel", name=name)).to_be_visible()
        assert violations(page) == [], name
