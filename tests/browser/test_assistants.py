import requests
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.test_dashboard import MARKUP, PHONE, open_tab


def test_a_student_makes_a_token_that_is_shown_once_and_revokes_it(chat, page):
    page.set_viewport_size(PHONE)
    panel = open_tab(chat, "Profile")
    section = panel.get_by_text("Connect your own assistant")
    section.click()
    panel.get_by_label("The assistant’s name").fill(MARKUP)
    panel.get_by_role("button", name="Create a token").click()
    expect(page.locator("#issued")).to_be_focused()
    address, token = page.locator("#issued code").all_inner_texts()

    def status():
        listing = {"jsonrpc": "2.0", "id": 1, "method": "prompts/list"}
        return requests.post(address, json=listing, headers={"Authorization": f"Bearer {token}"}).status_code

    assert (status(), violations(page)) == (200, [])
    section.click()
    expect(panel).not_to_contain_text(token)
    with page.expect_response("**/assistant-tokens"):
        section.click()
    panel.get_by_role("button", name=f"Revoke: {MARKUP}").click()
    expect(page.locator("#assistant-tokens li")).to_have_count(0)
    assert status() == 401
