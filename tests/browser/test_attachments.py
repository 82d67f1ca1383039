"""Attaching files in the chat."""

from playwright.sync_api import expect

from tests.attachments.files import EXERCISE, phone_photo
from tests.browser.accessibility import violations
from tests.browser.chat_page import ChatPage
from tests.support import text_of

GIVE_A_FILE = """(box, type) => {
  const data = new DataTransfer();
  data.items.add(new File(["x = 1"], `${type}.py`));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  box.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
}"""


def pick(page, files):
    with page.expect_file_chooser() as chooser:
        page.locator("#attach").press("Enter")
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])


def test_files_survive_a_reload_go_with_the_message_and_can_be_opened(chat, page, model):
    pick(page, {"exercise.txt": EXERCISE.encode(), "photo.jpg": phone_photo()})
    expect(page.locator("#attached .file-open:enabled")).to_have_count(2)
    page.reload()
    expect(page.locator("#attached canvas:visible")).to_have_count(1)
    expect(page.locator("#attached")).to_contain_text("Up to 5 files of 20 MB each")
    assert violations(page) == []

    chat.ask("")
    expect(page.locator("#attached")).to_be_hidden()
    assert "zeppelin" in text_of(model.requests[-1])
    with page.expect_download() as download:
        page.locator("#exchanges").get_by_role("button", name="exercise.txt").click()
    assert download.value.path().read_text() == EXERCISE
    page.get_by_role("button", name="photo.jpg").click()
    expect(page.get_by_role("img", name="photo.jpg")).to_be_visible()
    assert violations(page) == []


def test_in_spanish_on_a_phone_a_failed_file_says_why_and_can_be_retried_or_removed(page, new_link):
    page.set_viewport_size({"width": 360, "height": 640})
    chat = ChatPage(page).open(new_link(path="/chat?lang=es"))
    page.route("**/api/v1/attachments", lambda route: route.abort(), times=1)
    chat.box.evaluate(GIVE_A_FILE, "paste")
    expect(page.locator("#attached")).to_contain_text("La subida se interrumpió")
    pick(page, {"viejo.doc": b"old"})
    expect(page.locator("#attached")).to_contain_text("Guárdalo como .docx o PDF")
    assert violations(page) == []

    chat.send("¿Qué está mal?")
    expect(chat.alert).to_contain_text("Sin adjuntar: paste.py, viejo.doc.")
    expect(chat.box).to_have_value("¿Qué está mal?")
    chat.button("Volver a subir paste.py").click()
    chat.button("Quitar viejo.doc").press("Enter")
    expect(chat.button("Quitar paste.py")).to_be_focused()
    chat.box.evaluate(GIVE_A_FILE, "drop")
    expect(page.locator("#attached .file-open:enabled")).to_have_count(2)
