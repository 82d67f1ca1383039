import pytest
import requests
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import QUESTION

UNPIN = """
from rl.models import Policy
Policy.objects.update(pins={})
"""


@pytest.fixture
def console(page, deployment):
    token = deployment.run("token", "petra", "ACC101", "--role", "teacher")
    page.goto(f"{deployment.url}/admin/enter#token={token}")
    yield page
    deployment.run("shell", "--no-imports", "--command", UNPIN)


def test_a_teacher_pins_a_way_of_teaching_and_the_next_turn_follows_it(console, deployment, new_link):
    console.get_by_role("link", name="Ways of teaching").first.click()
    kind = console.get_by_role("region", name="Understanding an idea")
    kind.get_by_role("group", name="Steps and examples").get_by_role("button", name="Pin").click()
    expect(kind.get_by_text("Always used")).to_be_visible()
    expect(console.get_by_role("row", name="Pinned “Steps and examples”")).to_contain_text("petra")
    on_the_policy = violations(console)

    headers = {"Authorization": f"Bearer {new_link().partition('#token=')[2]}", "Prefer": "wait=60"}
    turn = requests.post(f"{deployment.url}/api/v1/turns", json={"message": QUESTION}, headers=headers).json()
    assert (turn["strategy"], turn["basis"]) == ("technical", "teacher")

    console.goto(f"{deployment.url}/admin/orchestrator/run/?basis=teacher")
    console.locator("#result_list tbody").get_by_role("link").first.click()
    expect(console.get_by_text("A teacher pinned this way of teaching")).to_be_visible()
    console.get_by_role("button", name="Find the usual way").click()
    console.keyboard.press("ArrowDown")
    panel = console.get_by_role("complementary", name="The chosen step")
    expect(panel.get_by_text("Steps and examples (Pinned by a teacher)")).to_be_visible()
    assert (on_the_policy, violations(console)) == ([], [])
