"""Learning paths on the real server, with nothing scripted but the model's words."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import FIRST, ChatPage
from tests.browser.student import Student

AS_THE_DEMO_DOES = """
from chat.notice import acknowledge
from courses.models import Course
from courses.tokens import issue_token
from ela.demo_class import add_demo_class
from orchestrator.jobs.running import risk_now
course = Course.objects.get(code="ACC101")
student, _ = add_demo_class(course)
acknowledge(student.person)
risk_now(course.site, course)
print(issue_token(student))
"""
ON_WEAK_CONCEPTS = ["Fixed and variable costs", "Break-even analysis"]  # the second builds on the first


@pytest.fixture
def struggling_link(deployment, exercises):
    return f"{deployment.url}/chat#token={deployment.run('shell', '--no-imports', '--command', AS_THE_DEMO_DOES)}"


def test_a_struggling_student_is_offered_a_path_finishes_steps_and_sees_it_change(
    page, struggling_link, exercises, model
):
    model.requests.clear()
    student = Student(page, exercises).open(struggling_link)
    panel = page.get_by_role("tabpanel", name="Path")
    next_step, done, news = panel.locator(".is-next"), panel.locator(".is-done"), page.locator("#learning-news")
    expect(student.button("See them")).to_be_visible()
    assert not re.search(r"risk|fail|behind", page.locator("body").inner_text(), re.IGNORECASE)

    student.button("See them").click()
    panel.get_by_text("Where you stand").click()
    expect(panel.locator("[data-grasp=weak]")).to_contain_text("contribution margin")
    expect(student.button("See them")).to_be_hidden()
    titles = dict.fromkeys(panel.get_by_role("link").all_inner_texts())
    assert [title for title in titles if title in ON_WEAK_CONCEPTS] == ON_WEAK_CONCEPTS
    assert all(panel.locator(".why").all_inner_texts())
    assert not re.search(r"\brisk", panel.inner_text(), re.IGNORECASE)
    assert model.requests == []
    with page.expect_popup() as reading:
        next_step.get_by_role("link").click()
    expect(reading.value.locator("#cited")).to_be_visible()
    reading.value.close()

    first = next_step.get_by_role("link").inner_text()
    next_step.get_by_role("checkbox").press("Space")
    expect(done.get_by_role("link")).to_have_text([first])
    expect(panel.locator("#path-changed")).to_contain_text(first)
    expect(news).to_contain_text("1 of")
    page.keyboard.press("Space")
    expect(next_step.get_by_role("link")).to_have_text(first)
    page.keyboard.press("Space")
    expect(done).to_have_count(1)

    second = next_step.get_by_role("link").inner_text()
    student.press(next_step.get_by_role("button", name="Summary"))
    expect(student.reply).to_contain_text(FIRST)
    student.press(next_step.get_by_role("button", name="Test me"))
    student.answer(right=True)

    expect(done.filter(has_text="Done by practising").get_by_role("link")).to_have_text([second])
    expect(news).to_contain_text("2 of")
    with page.expect_response("**/me") as me:
        page.reload()
    assert not me.value.json()["path_offered"]


def test_on_a_phone_a_student_plans_for_a_goal_opens_the_path_from_the_reply_and_puts_it_away(chat, page):
    page.set_viewport_size({"width": 360, "height": 640})
    panel = page.get_by_role("tabpanel", name="Path")
    chat.button("My learning").click()
    panel.get_by_label("Goal (optional)").fill("break-even point")
    panel.get_by_label("Time you have").select_option("30")
    chat.button("Plan my path").click()
    expect(panel).to_be_hidden()

    chat.button("Open my path").click()

    expect(panel.get_by_role("heading", level=3)).to_have_text("Your path for “break-even point”")
    expect(panel.get_by_role("link", name="break-even").first).to_be_visible()
    assert panel.evaluate("panel => panel.scrollWidth") <= 360
    panel.get_by_text("Plan a new path").click()
    chat.button("Put this path away").press("Enter")
    expect(panel.get_by_role("heading", level=3)).to_have_text("Not sure what to study?")
    expect(panel).to_be_focused()


def test_a_dismissed_offer_is_not_made_again_and_an_empty_course_is_honest(page, new_link):
    chat = ChatPage(page)
    chat.amend("**/me", lambda me: me | {"path_offered": True})
    chat.open(new_link("PY101"))
    with page.expect_request("**/me/path") as request:
        chat.button("Ahora no").press("Enter")
    assert request.value.post_data_json == {"seen": True}
    expect(chat.box).to_be_focused()

    chat.button("Mi aprendizaje").click()
    chat.button("Planificar mi ruta").click()

    expect(chat.reply).to_contain_text("material")
    expect(page.get_by_role("checkbox").or_(chat.button("Verlos"))).to_have_count(0)
    page.get_by_role("tab", name="Progreso").click()
    expect(page.get_by_text("aún no tiene conceptos")).to_be_visible()
