"""The texts that a course's contents do not carry. A reply with warnings is partial, and raises `NoPermission`."""

from moodle_client.client import MoodleClient, Reply
from moodle_client.contents import File
from moodle_client.errors import NoPermission
from moodle_client.paging import every_page

PAGE_SIZE = 100
END_OF_TIME = 2**31 - 1


class Page(Reply):
    coursemodule: int
    name: str  # raw, as is the content
    content: str
    contentformat: int
    timemodified: int | None = None


class Description(Reply):
    cmid: int
    intro: str = ""  # absent until the assignment opens, if the teacher wishes
    introattachments: list[File] = []
    timemodified: int | None = None


class Entry(Reply):
    id: int
    concept: str
    definition: str
    approved: bool
    timemodified: int | None = None


class Forum(Reply):
    cmid: int
    type: str  # `news` is for announcements


class Discussion(Reply):
    id: int
    discussion: int
    subject: str
    message: str
    groupid: int
    timestart: int
    timeend: int
    modified: int | None = None  # of its first post; `timemodified` moves with every reply

    def is_for_everyone(self, now: float) -> bool:
        return self.groupid <= 0 and self.timestart <= now and not 0 < self.timeend <= now


class Event(Reply):
    id: int
    name: str
    description: str | None = None
    courseid: int | None = None
    groupid: int | None = None
    eventtype: str
    timestart: int
    visible: bool


class _Warning(Reply):
    item: str | int = ""
    message: str


class _Assignments(Reply):
    assignments: list[Description]


class _Listing(Reply):
    warnings: list[_Warning] = []
    pages: list[Page] = []
    courses: list[_Assignments] = []
    entries: list[Entry] = []
    discussions: list[Discussion] = []
    events: list[Event] = []


def pages_of(client: MoodleClient, course_id: int) -> dict[int, Page]:
    listing = _list(client, "mod_page_get_pages_by_courses", courseids=[course_id], moodlewssettingraw=True)
    return {page.coursemodule: page for page in listing.pages}


def descriptions_of(client: MoodleClient, course_id: int) -> dict[int, Description]:
    listing = _list(client, "mod_assign_get_assignments", courseids=[course_id], includenotenrolledcourses=True)
    return {assignment.cmid: assignment for course in listing.courses for assignment in course.assignments}


def entries_of(client: MoodleClient, glossary_id: int) -> list[Entry]:
    def page(number: int) -> list[Entry]:
        window = {"from": number * PAGE_SIZE, "limit": PAGE_SIZE}
        return _list(client, "mod_glossary_get_entries_by_letter", id=glossary_id, letter="ALL", **window).entries

    return [entry for entry in every_page(page) if entry.approved]


def forums_of(client: MoodleClient, course_id: int) -> dict[int, Forum]:
    forums = client.call("mod_forum_get_forums_by_courses", list[Forum], courseids=[course_id])
    return {forum.cmid: forum for forum in forums}


def discussions_of(client: MoodleClient, forum_id: int) -> list[Discussion]:
    function = "mod_forum_get_forum_discussions"
    return every_page(lambda page: _list(client, function, forumid=forum_id, page=page, perpage=PAGE_SIZE).discussions)


def course_events(client: MoodleClient, course_id: int) -> list[Event]:
    """Those that a teacher put in the calendar for the whole course, not those of an activity or a group."""
    options = {"timestart": 0, "timeend": END_OF_TIME, "userevents": False, "siteevents": False}
    listing = _list(client, "core_calendar_get_calendar_events", events={"courseids": [course_id]}, options=options)
    return [
        event
        for event in listing.events
        if event.courseid == course_id and event.eventtype == "course" and event.visible and not event.groupid
    ]


def _list(client: MoodleClient, function: str, /, **parameters: object) -> _Listing:
    listing = client.call(function, _Listing, **parameters)
    # A hidden module or a group's post gets a warning of its own, which says nothing against the rest.
    if warning := next((warning for warning in listing.warnings if warning.item not in ("module", "post")), None):
        raise NoPermission(f"{function}: {warning.message}")
    return listing
