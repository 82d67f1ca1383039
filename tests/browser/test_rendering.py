"""How an answer looks, and what the browser loads to show it."""

import gzip

import pytest
from playwright.sync_api import expect

from chat.rendering import render_reply
from tests.browser.accessibility import violations
from tests.browser.chat_page import ChatPage

RICH = r"""Profit is zero there [1]. It is $Q$ units [1].

$$Q = \frac{\text{Fixed costs of the period}}{P - V} = \frac{3000}{4 - 1.5} = \sqrt{1440000} = 1200$$

| Units | Revenue | Variable cost | Contribution | Fixed cost | Profit |
|--:|--:|--:|--:|--:|--:|
| 1,200 | $4,800 | $1,800 | $3,000 | $3,000 | $0 |

```python
def break_even(fixed_costs_of_the_period, margin="per unit"):  # rounded
    return round(fixed_costs_of_the_period / 2.5)
```"""


def show_rich_answer(chat):
    def made_rich(conversation):
        conversation["turns"][0]["reply_html"] = render_reply(RICH)
        return conversation

    chat.ask()
    chat.amend("**/conversations/*", made_rich)
    chat.page.reload()
    expect(chat.reply.locator("table")).to_be_visible()


def test_opening_and_a_plain_answer_cost_under_100_kb_with_every_module_preloaded(page, new_link, record_property):
    responses = []
    page.on("response", lambda response: responses.append(response))

    ChatPage(page).open(new_link()).ask()

    loaded = [each for each in responses if not each.url.endswith("/events")]
    bodies = [each.body() for each in loaded]
    # The browser keeps no body of a stream that the page has closed, so that is read again.
    bodies += [page.request.fetch(each.request).body() for each in responses if each not in loaded]
    size = sum(len(gzip.compress(body)) for body in bodies)
    record_property("gzipped_bytes", size)
    assert size < 100_000
    named = set(page.locator("link[rel=modulepreload], script").evaluate_all("all => all.map((e) => e.href ?? e.src)"))
    assert {each.url for each in loaded if each.url.endswith(".js")} == named
    assert not [each.url for each in loaded if each.url.endswith(("mathematics.css", "highlighting.css"))]


@pytest.mark.parametrize("width", [1280, 360])
def test_a_rich_answer_its_preview_and_the_reading_page_fit_and_are_accessible(chat, page, width):
    page.set_viewport_size({"width": width, "height": 740})
    show_rich_answer(chat)
    expect(chat.reply.locator("pre .k").first).to_have_css("color", "rgb(138, 47, 176)")
    expect(chat.reply.locator("math").first).to_have_css("opacity", "1")
    assert page.locator("#scroller").evaluate("scroller => scroller.scrollWidth == scroller.clientWidth")
    assert violations(page) == []

    chat.reply.get_by_role("button", name="Source 1").first.click()
    expect(page.locator("#preview")).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    page.goto(page.locator("#preview").get_by_role("link", name="Read it in context").get_attribute("href"))

    expect(page.locator("#cited")).to_be_in_viewport()
    assert violations(page) == []


def test_a_marker_previews_its_passage_to_a_pointer_and_to_a_keyboard(chat, page):
    show_rich_answer(chat)
    preview, markers = page.locator("#preview"), chat.reply.get_by_role("button", name="Source 1")

    markers.first.hover()
    expect(preview.get_by_role("blockquote")).to_contain_text("break-even")
    page.mouse.move(0, 0)
    expect(preview).to_be_hidden()
    markers.last.focus()
    expect(preview).to_be_visible()
    page.keyboard.press("Enter")
    expect(preview).to_be_focused()
    page.keyboard.press("Escape")

    expect(markers.last).to_be_focused()
    expect(preview).to_be_hidden()


def test_mathematics_waits_for_its_styles_and_shows_even_if_they_fail(chat, page):
    held = []
    page.route("**/mathematics.css", lambda route: held.append(route))
    show_rich_answer(chat)
    expect(chat.reply.locator("math").first).to_have_css("opacity", "0")

    held[0].abort()

    expect(chat.reply.locator("math").first).to_have_css("opacity", "1")
