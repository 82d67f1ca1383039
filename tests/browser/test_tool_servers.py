import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import ChatPage

REGISTER = """
from courses.models import Course
course = Course.objects.get(code="PY101")
course.tool_servers.create(site=course.site, name="<b>Préstamos", address="{address}", trust="C")
"""
REMOVE = "from toolbox.models import ToolServer; ToolServer.objects.all().delete()"


@pytest.fixture
def loans(deployment):
    deployment.run("shell", "--no-imports", "--command", REGISTER.format(address=f"{deployment.url}/nothing"))
    yield
    deployment.run("shell", "--no-imports", "--command", REMOVE)


def test_a_student_is_asked_once_allows_a_server_and_withdraws_under_privacy(page, new_link, loans):
    chat = ChatPage(page).open(new_link("PY101"))
    offer, switch = page.locator("#tools-offer"), page.get_by_role("switch", name="<b>Préstamos 127.0.0.1")
    expect(offer).to_contain_text("preguntar por ti a <b>Préstamos")
    chat.button("Elegir").click()
    expect(switch).to_be_focused()
    expect(page.locator("#tool-consents")).to_contain_text("nombre de usuario")
    assert violations(page) == []
    with page.expect_response("**/me/tool-servers/*"):
        switch.check()

    page.reload()
    chat.button("Privacidad").click()
    expect(switch).to_be_checked()
    page.route("**/me/tool-servers/*", lambda route: route.abort(), times=1)
    switch.click()
    expect(page.locator("#first-use-trouble")).not_to_be_empty()
    expect(switch).to_be_checked()
    with page.expect_response("**/me/tool-servers/*"):
        switch.uncheck()

    page.reload()
    chat.button("Privacidad").click()
    expect(switch).not_to_be_checked()
    expect(offer).to_be_hidden()


def test_a_tools_citation_says_that_it_is_from_outside_with_or_without_a_link(page, chat):
    def cited(number, url):
        texts = {"source": "Encyclopedia", "locator": "Encyclopedia", "title": f"Entry {number}", "excerpt": "Costs."}
        return texts | {"marker": f"[{number}]", "reference": "", "url": url, "passage_url": "", "from_tool": True}

    def with_tools(conversation):
        conversation["turns"][0]["citations"] += [cited(8, ""), cited(9, "https://books.example.edu/costs")]
        return conversation

    chat.ask()
    expect(page.get_by_text("From outside the course")).to_have_count(0)
    chat.amend("**/conversations/*", with_tools)
    page.reload()

    outside = page.locator("details", has_text="From outside the course")
    expect(outside).to_have_count(2)
    for each in outside.all():
        each.locator("summary").click()
    expect(outside.get_by_role("link")).to_have_text(["Open at books.example.edu"])
    assert violations(page) == []
