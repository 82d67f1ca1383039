import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import FIRST, LAST, MESSAGES_PER_DAY, QUESTION

RICH = r"""Divide the fixed costs of $3,000 by the margin of $2.50, so that \(q = F / m\):

$$\begin{aligned} q &= \frac{\text{fixed costs for the whole period}}{\text{contribution margin per unit}} \\
&= 1200 \end{aligned}$$

| Units | Revenue | Variable costs | Fixed costs | Contribution | Profit |
|--:|--:|--:|--:|--:|--:|
| 1,200 | $4,800 | $1,800 | $3,000 | $3,000 | $0 |

```python
units = round(fixed_costs_for_the_period / (selling_price - variable_cost_per_unit))
```"""


def test_a_starter_gets_an_answer_whose_citation_opens(chat, page):
    chat.button("Overhead").click()
    chat.wait_for_answers()
    citation = page.get_by_role("list", name="Sources").get_by_role("listitem").first
    expect(citation.get_by_role("blockquote")).to_be_hidden()

    citation.locator("summary:visible").click()

    expect(chat.reply).to_contain_text(FIRST)
    expect(citation.get_by_role("blockquote")).to_contain_text("overhead", ignore_case=True)
    with page.expect_popup() as opened:
        citation.get_by_role("link", name="Read it in context").click()
    expect(opened.value.locator("#cited")).to_be_in_viewport()
    expect(opened.value.locator("#cited")).to_contain_text("overhead", ignore_case=True)


def test_a_marker_in_the_text_opens_its_source_and_one_in_code_stays_code(chat, page):
    def with_markers(conversation):
        conversation["turns"][0]["reply_html"] = "<p>One [1]. Two [1]. <code>x = [1]</code></p>"
        return conversation

    chat.ask()
    chat.amend("**/conversations/*", with_markers)
    page.reload()
    markers = chat.reply.get_by_role("button", name="Source 1")
    expect(markers).to_have_count(2)

    markers.last.click()

    expect(page.locator(".excerpt").first).to_be_visible()


@pytest.mark.parametrize(("url", "links"), [("https://moodle.example.edu/mod/page", 1), ("javascript:alert(1)", 0)])
def test_a_citation_links_to_its_web_address(chat, page, url, links):
    def with_url(conversation):
        conversation["turns"][0]["citations"][0]["url"] = url
        return conversation

    chat.ask()
    chat.amend("**/conversations/*", with_url)
    page.reload()

    page.locator("summary:visible").first.click()

    expect(page.get_by_role("link", name="Open in a new tab")).to_have_count(links)


def test_an_excerpt_shows_its_code_without_markdowns_marks(chat, page):
    def with_code(conversation):
        conversation["turns"][0]["citations"][0]["excerpt"] = "Use `<b>` in x**2 + y**2:\n```python\nprint(1)\n```"
        return conversation

    chat.ask()
    chat.amend("**/conversations/*", with_code)

    page.reload()

    expect(page.locator(".excerpt").first).to_have_text("Use <b> in x**2 + y**2: print(1)")


def test_a_whole_turn_works_by_keyboard_with_visible_focus(chat, page):
    page.keyboard.type("What is the")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("break-even point?")
    page.keyboard.press("Enter")
    chat.wait_for_answers()

    for _ in range(12):
        if chat.button("This helped").and_(page.locator(":focus")).count():
            break
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")

    assert chat.questions.inner_text() == "What is the\nbreak-even point?"
    expect(page.locator("#announcer")).to_contain_text(LAST)
    expect(chat.button("This helped")).to_have_attribute("aria-pressed", "true")
    expect(chat.button("This helped")).to_have_css("outline-style", "solid")


def test_enter_sends_nothing_while_composing_or_blank(chat):
    chat.send("   ")
    chat.box.fill("にほん")
    chat.box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    chat.box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})

    chat.ask()

    expect(chat.questions).to_have_text([QUESTION])


def test_a_students_markup_stays_text(chat):
    chat.ask("<b>Is</b> <img src=x> an *overhead*?")

    expect(chat.questions).to_have_text(["<b>Is</b> <img src=x> an *overhead*?"])


def test_a_rich_answer_fits_a_phone_beside_the_notice(chat, page, model):
    model.script = lambda request: RICH
    page.set_viewport_size({"width": 360, "height": 640})

    chat.ask()

    expect(chat.reply.locator("math")).to_have_count(2)
    expect(chat.reply).to_contain_text("$3,000 by the margin of $2.50")
    expect(chat.reply.get_by_role("cell").first).to_have_css("text-align", "right")
    expect(page.get_by_text("is an AI and can be wrong")).to_be_in_viewport(ratio=1)
    assert page.locator("#scroller").evaluate("scroller => scroller.scrollWidth") <= 360


@pytest.mark.parametrize("plain_http", [False, True])
def test_an_answer_can_be_copied(chat, page, plain_http):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(window.board = navigator.clipboard).writeText('')")
    if plain_http:
        page.evaluate("delete Navigator.prototype.clipboard")
    chat.ask()

    chat.button("Copy the answer").click()

    expect(page.locator("#announcer")).to_have_text("Copied")
    copied = page.evaluate("board.readText()")
    assert copied.startswith(f"{FIRST}\n\n{LAST}\n\n")
    assert copied.endswith("[1] Break-even analysis, The break-even point")


def test_a_reload_restores_the_conversation_its_thumbs_and_the_draft(chat, page):
    chat.ask()
    chat.button("This did not help").click()
    expect(chat.button("This did not help")).to_have_attribute("aria-pressed", "true")
    chat.box.fill("And the margin")

    page.reload()

    expect(chat.reply).to_contain_text(LAST)
    expect(chat.button("This did not help")).to_have_attribute("aria-pressed", "true")
    expect(chat.box).to_have_value("And the margin")


def test_a_new_conversation_leaves_an_answer_in_progress_behind(chat, page, go_on):
    chat.send()
    expect(chat.reply).to_have_text(FIRST)

    chat.button("New conversation").click()
    go_on()
    chat.ask("What is overhead?")
    page.reload()

    expect(chat.questions).to_have_text(["What is overhead?"])


def test_the_quota_shows_once_few_messages_remain(chat, page):
    expect(page.locator("#quota")).to_be_empty()

    chat.ask()
    chat.ask("What is overhead?")

    expect(page.locator("#quota")).to_contain_text(f"Messages left today: {MESSAGES_PER_DAY - 2}.")
    expect(page.locator("#quota")).to_contain_text("at 12:00 AM")
