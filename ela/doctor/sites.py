"""A site's settings, and its Moodle's tokens, services and plugin."""

from collections.abc import Generator
from dataclasses import replace

from django.conf import settings

from courses.models import Site
from courses.moodle import Moodle, moodle_of
from ela.doctor.capabilities import check_capabilities
from ela.doctor.findings import Finding, Findings, failure, ok, warning
from moodle_client import activity, errors, graded_work, notifications, quiz_results
from moodle_client.client import MoodleClient
from moodle_client.site import PLUGIN_PREFIX, SiteInfo, site_info
from orchestrator.sync.coursework_without_plugin import CORE_FUNCTIONS

CONTENT_FUNCTIONS = {
    "core_course_get_contents",
    "mod_assign_get_assignments",
    "mod_forum_get_forum_discussions",
    "mod_forum_get_forums_by_courses",
    "mod_glossary_get_entries_by_letter",
    "mod_page_get_pages_by_courses",
}
RECORDS_FUNCTIONS = CORE_FUNCTIONS | {
    "core_calendar_get_action_events_by_timesort",
    "core_calendar_get_calendar_events",
    "core_course_get_contents",
    "core_course_get_courses_by_field",
    "core_enrol_get_enrolled_users",
    "core_enrol_get_users_courses",
    "core_user_get_users_by_field",
}
PLUGIN_FUNCTIONS = {f"{PLUGIN_PREFIX}get_{what}" for what in ("access", "attempts", "courses", "restricted")}

_SERVICES = "Site administration > Server > Web services > External services"
_NEW_TOKEN = "Copy the token again from the plugin's page, or from Server > Web services > Manage tokens."
_FIXES: dict[type[errors.MoodleError], str] = {
    errors.Unavailable: "Check the address, that this machine can reach it, and that Moodle is not in maintenance.",
    errors.WebServicesOff: "Enable web services under Advanced features, and REST under Manage protocols.",
    errors.BadToken: _NEW_TOKEN,
    errors.FunctionRefused: (
        "Check that the token has not expired, that its service is enabled and has core_webservice_get_site_info, "
        "and that its user is authorised there and has webservice/rest:use."
    ),
}


def check_site(site: Site) -> Findings:
    if site.support_contacts.strip():
        yield ok("Support contacts are set.")
    else:
        yield warning("A student in danger would be given no local contacts.", "Add them to the site in the console.")
    if moodle := moodle_of(site):
        content = moodle.content and _impatient(moodle.content)
        yield from _check_moodle(site, replace(moodle, records=_impatient(moodle.records), content=content))
    elif _address_of(site):
        yield failure("Moodle has an address but no records token.", "Set MOODLE_TOKEN, or the site's own.")
    else:
        yield ok("Moodle: not connected.")


def _address_of(site: Site) -> str:
    return site.moodle_url or (settings.MOODLE_URL if site.slug == Site.DEFAULT_SLUG else "")


def _impatient(client: MoodleClient) -> MoodleClient:
    return replace(client, retries=0)


def _check_moodle(site: Site, moodle: Moodle) -> Findings:
    records = yield from _check_token("records", moodle.records, RECORDS_FUNCTIONS)
    content = None
    if moodle.content:
        content = yield from _check_token("content", moodle.content, CONTENT_FUNCTIONS)
    else:
        yield warning(
            "There is no content token, so no material is synced.", "Set MOODLE_CONTENT_TOKEN, or the site's own."
        )
    if records is None:
        return
    if records.siteurl.rstrip("/") != moodle.url:
        yield failure(f"Moodle calls itself {records.siteurl}, not {moodle.url}.", "Use exactly that address.")
    if content and content.userid == records.userid:
        yield warning(
            "Both tokens are the same, or belong to one account, so one group's material may reach every student.",
            "Give the content token an account of its own, without moodle/site:accessallgroups.",
        )
    if records.has_plugin:
        yield ok("The plugin is installed.")
    else:
        yield warning(
            "The plugin is not in the records service: no chat on course pages, no restricted material, and quiz "
            "questions are not recognised as graded work. "
            "Nor can it be checked that the content token lacks moodle/site:accessallgroups.",
            "Install it and use its tokens (docs/moodle.md), unless the site uses LTI alone.",
        )
    yield from _check_quizzes(records)
    if records.has_plugin and activity.PLUGIN_FUNCTION not in records.function_names:
        yield warning(
            "The plugin is from before 0.3.0, so risk and learning paths cannot use what students open.",
            "Upgrade the plugin (docs/moodle.md).",
        )
    if records.has_plugin and notifications.PLUGIN_FUNCTION not in records.function_names:
        yield warning(
            "The plugin is from before 0.4.0, so students get no Moodle notification of a teacher's reply.",
            "Upgrade the plugin (docs/moodle.md).",
        )
    yield from check_capabilities(site, moodle if content else replace(moodle, content=None), records.has_plugin)


def _check_quizzes(records: SiteInfo) -> Findings:
    functions = records.function_names
    upgrade = "Upgrade the plugin (docs/moodle.md)."
    if records.has_plugin and graded_work.PLUGIN_FUNCTION not in functions:
        yield warning("The plugin is an older one, so quiz questions are not recognised as graded work.", upgrade)
    missing = " and ".join(sorted(quiz_results.CORE_FUNCTIONS - functions))
    if missing and quiz_results.PLUGIN_FUNCTION not in functions:
        yield warning(
            f"Quiz results do not count towards mastery, as the records service lacks {missing}.",
            upgrade if records.has_plugin else f"Add what it lacks under {_SERVICES} > Functions.",
        )


def _check_token(name: str, client: MoodleClient, functions: set[str]) -> Generator[Finding, None, SiteInfo | None]:
    try:
        info = site_info(client)
    except errors.MoodleError as error:
        fix = _FIXES.get(type(error), "Check that the address is Moodle's own, as in its $CFG->wwwroot.")
        yield failure(f"The {name} token does not work: {error}", fix)
        return None
    yield ok(f"The {name} token works with Moodle {info.release} at {client.url}.")
    exports = name == "records" and info.has_plugin
    for function in sorted((functions | PLUGIN_FUNCTIONS if exports else functions) - info.function_names):
        yield failure(f"The {name} service lacks {function}.", f"Add it under {_SERVICES} > Functions.")
    if (exports or name == "content") and not info.downloadfiles:
        yield failure(f"The {name} token cannot download.", f"Tick “Can download files” under {_SERVICES} > Edit.")
    if info.userissiteadmin:
        yield warning(f"The {name} token is an administrator's, and sees hidden content.", "Give it its own account.")
    return info
