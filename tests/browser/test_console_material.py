from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage

NOTES = b"""# Kaizen costing

Kaizen costing is a method that lowers the cost of a product in small steps each month while it is being made.
"""


def test_a_teacher_uploads_a_file_that_is_then_cited(page, deployment, new_link):
    token = deployment.run("token", "uploader", "ACC101", "--role", "teacher")
    page.goto(f"{deployment.url}/admin/enter#token={token}")
    page.locator("a[href='/admin/knowledge/document/']:visible").first.click()
    files = page.url
    page.get_by_role("link", name="Upload files").click()
    page.locator("input[type=file]").set_input_files({"name": "kaizen.md", "mimeType": "text/plain", "buffer": NOTES})
    page.get_by_label("Everyone in the course").check()
    page.get_by_role("button", name="Upload", exact=True).click()
    row = page.get_by_role("row").filter(has_text="kaizen.md")
    expect(row).to_contain_text("Ready", timeout=90_000)  # a process starts for it; the list refreshes by itself

    ChatPage(page).open(new_link()).ask("What is kaizen costing?")
    expect(page.get_by_role("list", name="Sources")).to_contain_text("Kaizen costing")

    page.goto(files)
    row.get_by_role("link").click()
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("link", name="Upload files")).to_be_visible()
    expect(row).to_have_count(0)
