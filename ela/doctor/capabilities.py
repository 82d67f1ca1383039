"""Moodle does not list a token's capabilities, so each is tried on a course. No student's records are read."""

from collections.abc import Callable, Generator
from typing import TypeVar

from courses.models import Site
from courses.moodle import Moodle
from ela.doctor.findings import Finding, Findings, Level, failure, ok, warning
from moodle_client import plugin, quizzes, texts
from moodle_client.action_events import action_events_of
from moodle_client.assignments import participant_in
from moodle_client.catalogue import course_with_id
from moodle_client.client import MoodleClient
from moodle_client.completion import completion_of
from moodle_client.contents import CourseSection, Module, modules_in, sections_of
from moodle_client.errors import MoodleError, NoPermission, NotFound, Unavailable
from moodle_client.grades import grade_items_of
from moodle_client.people import Member, accounts_of, members_of

Result = TypeVar("Result")

_READ_KINDS = {"assign", "book", "folder", "forum", "glossary", "label", "page", "resource"}
_STUDENTS_COMPARED = 5


def check_capabilities(site: Site, moodle: Moodle, has_plugin: bool) -> Findings:
    courses = site.courses.filter(enabled=True, moodle_id__isnull=False)
    ids = [course_id for course_id in courses.values_list("moodle_id", flat=True) if course_id]
    if has_plugin:
        listed = yield from _try("records", "local/elatutor:readrecords", plugin.switched_on_courses, moodle.records)
        ids += listed or []
    for course_id in dict.fromkeys(ids):
        try:
            info = course_with_id(moodle.records, course_id)
        except MoodleError as error:
            yield _finding_for(error, "records", "moodle/course:view")
            return
        if info:
            findings = list(_check_course(moodle, course_id, has_plugin))
            yield from findings
            if all(finding.level is not Level.FAILED for finding in findings):
                yield ok(f"No capability was found missing in {info.shortname}.")
            return
    yield warning(
        "Capabilities were not tried, as no visible course has the tutor.",
        "Switch it on in one (`ela moodle sync COURSE`) and run this again.",
    )


def _check_course(moodle: Moodle, course_id: int, has_plugin: bool) -> Findings:
    sections = yield from _sections("records", moodle.records, course_id)
    members = yield from _check_roster(moodle.records, course_id)
    students = [member.id for member in members if [role.shortname for role in member.roles or []] == ["student"]]
    if teacher := next((member.id for member in members if member.roles and member.id not in students), None):
        yield from _check_records(moodle.records, course_id, teacher, _open_modules(sections))
    elif members:
        yield warning("Access to records was not tried, as the course has no teacher.", "Enrol one and run this again.")
    if moodle.content is None or not (shown := (yield from _sections("content", moodle.content, course_id))):
        return
    restricted: set[int] = set()
    if has_plugin:
        found = yield from _try(
            "records", "local/elatutor:readrecords", plugin.restricted_modules, moodle.records, course_id
        )
        restricted = {module.id for module in found or []}
    readable = _open_modules(shown)
    expected = {module.modname for module in _open_modules(sections) if module.id not in restricted} & _READ_KINDS
    for kind in sorted(expected - {module.modname for module in readable}):
        yield _lacks("content", f"mod/{kind}:view")
    yield from _check_material(moodle.content, course_id, readable)
    yield from _check_groups(moodle.records, course_id, restricted & {module.id for module in readable}, students)


def _sections(token: str, client: MoodleClient, course_id: int) -> Generator[Finding, None, list[CourseSection]]:
    sections = (yield from _try(token, "moodle/course:view", sections_of, client, course_id)) or []
    modules = [module for section in sections for module in section.modules]
    if any(part.uservisible and not part.visible for part in (*sections, *modules)) or any(
        module.availability for module in modules
    ):
        yield warning(
            f"The {token} token can see hidden content.",
            "Take moodle/course:viewhiddenactivities, moodle/course:viewhiddensections and any other role from it.",
        )
    return sections


def _check_roster(client: MoodleClient, course_id: int) -> Generator[Finding, None, list[Member]]:
    members = yield from _try("records", "moodle/course:viewparticipants", members_of, client, course_id)
    if members == []:
        yield _lacks("records", "moodle/site:accessallgroups or moodle/user:viewdetails, unless nobody is enrolled")
    if not members:
        return []
    if not all(member.username for member in members):
        yield _lacks("records", "moodle/user:viewalldetails")
    yield from _try("records", "moodle/course:enrolreview", lambda: members_of(client, course_id, only_active=True))
    accounts = yield from _try("records", "moodle/user:viewdetails", accounts_of, client, [m.id for m in members[:20]])
    if accounts == {}:
        yield _lacks("records", "moodle/user:viewdetails")
    elif accounts and all(account.suspended is None for account in accounts.values()):
        yield _lacks("records", "moodle/user:viewhiddendetails, as this site hides whether an account is suspended")
    return members


def _check_records(client: MoodleClient, course_id: int, teacher: int, modules: list[Module]) -> Findings:
    """Asking about a teacher takes the same capabilities as asking about a student."""
    yield from _try("records", "moodle/calendar:manageentries", action_events_of, client, teacher)
    yield from _try(
        "records", "gradereport/user:view or moodle/grade:viewall", grade_items_of, client, course_id, teacher
    )
    yield from _try("records", "report/progress:view", completion_of, client, course_id, teacher)
    if assignment := _first(modules, "assign"):
        yield from _try("records", "mod/assign:viewgrades", participant_in, client, assignment.instance, teacher)
    if quiz := _first(modules, "quiz"):
        yield from _try("records", "mod/quiz:viewreports", quizzes.attempts_of, client, quiz.instance, teacher, "all")
        yield from _try("records", "mod/quiz:viewoverrides", quizzes.overrides_of, client, quiz.instance)
    for kind in ("assign", "quiz"):
        if modules and not _first(modules, kind):
            yield warning(f"The records token sees no {kind} here.", f"If there is one, allow mod/{kind}:view.")


def _check_material(client: MoodleClient, course_id: int, modules: list[Module]) -> Findings:
    if forum := _first(modules, "forum"):
        forums = yield from _try("content", "mod/forum:viewdiscussion", texts.forums_of, client, course_id)
        if forums is not None and forum.id not in forums:
            yield _lacks("content", "mod/forum:viewdiscussion")
    book = _first(modules, "book")
    if book and book.chapters:
        try:
            client.download(book.chapters[0].fileurl or "")
        except NotFound:  # how Moodle refuses a chapter
            yield _lacks("content", "mod/book:read")
        except MoodleError as error:
            yield _finding_for(error, "content", "mod/book:read")


def _check_groups(
    records: MoodleClient, course_id: int, restricted_yet_read: set[int], students: list[int]
) -> Findings:
    """The content token is in no group, so it should read nothing that is closed to some students only."""
    for student in students[:_STUDENTS_COMPARED] if restricted_yet_read else []:
        access = yield from _try("records", "local/elatutor:readrecords", plugin.access_of, records, course_id, student)
        if access and access.enrolled and restricted_yet_read - access.modules:
            yield warning(
                "The content token reads an activity that some students cannot open, so it may see all groups.",
                "Take moodle/site:accessallgroups from its role. If it lacks that, the cause is a restriction such as "
                "“not in group B”, which the plugin handles.",
            )
            return


def _try(
    token: str, capability: str, call: Callable[..., Result], *arguments: object
) -> Generator[Finding, None, Result | None]:
    try:
        return call(*arguments)
    except (NoPermission, Unavailable) as error:
        yield _finding_for(error, token, capability)
    except MoodleError:
        pass  # a missing function has been named already, and any other refusal comes after the capability's check
    return None


def _finding_for(error: MoodleError, token: str, capability: str) -> Finding:
    if isinstance(error, NoPermission):
        return _lacks(token, capability)
    return warning(f"{capability} could not be tried: {error}", "Run this again once that is mended.")


def _lacks(token: str, capability: str) -> Finding:
    return failure(
        f"The {token} token lacks {capability}.",
        "Allow it in the account's system role, under Site administration > Users > Permissions > Define roles.",
    )


def _open_modules(sections: list[CourseSection]) -> list[Module]:
    return [module for module, is_open in modules_in(sections) if is_open]


def _first(modules: list[Module], kind: str) -> Module | None:
    return next((module for module in modules if module.modname == kind), None)
