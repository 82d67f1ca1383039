from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chat_page import ChatPage

PHONE = {"width": 360, "height": 640}


def test_a_newcomer_must_read_it_can_opt_out_in_it_and_finds_it_again_under_privacy(page, new_link):
    chat = ChatPage(page).open(new_link(kind="newcomer"))
    notice = page.get_by_role("dialog", name="About this tutor")
    memory, trials = notice.get_by_role("switch", name="Memory"), notice.get_by_role("switch", name="Teaching trials")
    expect(notice).to_contain_text("that a reply needs, go to 127.0.0.1.")
    expect(notice.get_by_role("radio").or_(notice.get_by_text("has changed").filter(visible=True))).to_have_count(0)
    for key in ("Escape", "Escape", "a"):
        page.keyboard.press(key)
    expect(notice).to_be_visible()
    expect(chat.box).to_have_value("")

    page.route("**/me/profile", lambda route: route.abort() if route.request.method == "PATCH" else route.fallback())
    trials.click()
    expect(notice.get_by_role("alert")).to_contain_text("Your choice was not saved.")
    expect(trials).to_be_checked()
    assert violations(page) == []
    page.unroute("**/me/profile")
    memory.uncheck()
    chat.button("I understand").press("Enter")
    expect(chat.box).to_be_focused()

    page.reload()
    chat.ask()
    chat.button("Privacy").click()
    expect(trials).to_be_checked()
    expect(memory).not_to_be_checked()
    page.keyboard.press("Escape")
    expect(chat.button("Privacy")).to_be_focused()


def test_a_change_is_announced_in_spanish_on_a_phone_and_a_stale_version_is_refused(page, new_link):
    page.set_viewport_size(PHONE)
    stale = {"version": "0", "acknowledged": False, "changed": True, "providers": [{"use": "chat", "host": ""}]}
    chat, amendment = ChatPage(page), {"notice": stale}
    chat.amend("**/me", lambda me: me | amendment)
    chat.open(new_link("PY101", kind="newcomer"))
    notice = page.get_by_role("dialog", name="Sobre este tutor")
    expect(notice.get_by_text("ha cambiado desde")).to_be_in_viewport()
    expect(notice).to_contain_text("servidor de tu institución. No se envía nada")
    assert violations(page) == []
    page.set_viewport_size({**PHONE, "height": 330})
    expect(chat.button("Entendido")).to_be_in_viewport(ratio=1)

    chat.button("Entendido").click()
    expect(notice.get_by_role("alert")).to_contain_text("acaba de cambiar")
    amendment.clear()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(notice).to_contain_text("127.0.0.1")
    chat.button("Entendido").click()

    expect(notice).to_be_hidden()


def test_in_moodle_it_also_asks_about_records_and_gives_way_to_a_lock(page, course_site, monkeypatch):
    monkeypatch.setattr(course_site, "user", 1000)  # someone who has never been here
    course_site.log_in_someone_new()
    page.goto(f"{course_site.url}/mod/page/view.php?id=3")
    launcher, frame = page.get_by_role("button", name="Ask the tutor"), page.frame_locator("iframe")
    chat, notice = ChatPage(frame), frame.get_by_role("dialog", name="About this tutor")
    allow, decline = notice.get_by_role("radio", name="Allow"), notice.get_by_role("radio", name="Decline")
    launcher.click()
    chat.button("I understand").click()
    expect(notice.get_by_role("alert")).to_contain_text("First choose")
    expect(allow).to_be_focused()
    expect(notice.get_by_role("radio", checked=True)).to_have_count(0)
    page.keyboard.press("Escape")
    expect(launcher).to_be_focused()
    launcher.click()

    for in_progress in (True, False):
        course_site.report_attempt(in_progress=in_progress)
        page.frames[1].evaluate("dispatchEvent(new Event('focus'))")
        expect(notice).to_be_visible(visible=not in_progress)
    decline.check()
    chat.button("I understand").click()
    expect(notice).to_be_hidden()
    chat.button("Open the sidebar").click()
    chat.button("Privacy").click()
    expect(decline).to_be_checked()
    with page.expect_response("**/consent") as saved:
        allow.check()

    assert saved.value.json() == {"asked": True, "records": True}


def test_every_paragraph_of_it_stands_under_its_heading_with_room_to_be_read(page, new_link):
    ChatPage(page).open(new_link()).button("Privacy").click()
    expect(page.get_by_role("dialog", name="About this tutor")).to_be_visible()

    boxes = page.locator("#first-use .point > :not(svg)").evaluate_all(
        "parts => parts.map(part => [part.offsetLeft, part.offsetWidth])"
    )

    [(_, width)] = {tuple(box) for box in boxes}
    assert width > 250
