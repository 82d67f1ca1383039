from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import QUESTION
from tests.browser.test_dashboard import PHONE, open_tab


def test_a_student_downloads_her_data_erases_it_and_goes_on(chat, page):
    page.set_viewport_size(PHONE)
    chat.ask()
    panel = open_tab(chat, "Profile")
    panel.get_by_text("Download or erase your data").click()

    with page.expect_download() as download:
        panel.get_by_role("button", name="Download my data").click()
    assert QUESTION in ZipFile(download.value.path()).read("data.json").decode()

    panel.get_by_role("button", name="Erase my data").click()
    expect(page.locator("#erasing")).to_be_focused()
    assert violations(page) == []
    with page.expect_event("load"):
        panel.get_by_role("button", name="Erase for good").click()

    expect(page.get_by_text("What would you like to understand?")).to_be_visible()
    expect(page.get_by_text(QUESTION)).to_have_count(0)
    expect(page.locator("#trouble")).to_be_hidden()
    chat.ask()
