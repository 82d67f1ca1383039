from playwright.sync_api import expect


def open_profile(chat):
    chat.button("My learning").press("Enter")
    chat.page.get_by_role("tab", selected=True).press("End")
    return chat.page.get_by_role("tabpanel", name="Profile")


def test_changes_to_the_profile_outlast_a_failed_save_and_a_reload(chat, page):
    profile = open_profile(chat)
    order, trials = profile.get_by_label("Order"), profile.get_by_role("switch", name="Teaching trials")
    expect(order).to_have_accessible_description("No preference yet")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(order).to_be_focused()
    page.route("**/me/profile", lambda route: route.abort(), times=1)

    order.select_option("Examples first")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Your choice was not saved.")
    trials.press("Space")
    expect(order).to_have_accessible_description("Your choice")
    page.reload()
    open_profile(chat)

    expect(order.locator(":checked")).to_have_text("Examples first")
    expect(trials).not_to_be_checked()
    order.select_option("Automatic")
    expect(order).to_have_accessible_description("No preference yet")


def test_a_memory_is_deleted_for_good_and_the_focus_stays_near(chat, page):
    chat.ask()
    profile = open_profile(chat)

    profile.get_by_role("button", name="Delete the memory").press("Enter")

    expect(profile.get_by_role("heading", name="What the tutor remembers")).to_be_focused()
    page.keyboard.press("Escape")
    expect(chat.button("My learning")).to_be_focused()
    expect(open_profile(chat).get_by_text("Nothing is remembered.")).to_be_visible()
