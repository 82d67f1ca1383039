"""What a user has yet to do, as on their Dashboard: with their overrides, and only what they can see."""

from moodle_client.client import MoodleClient, Reply
from moodle_client.errors import TooLarge

PAGE_SIZE = 50  # the most that Moodle allows
MAX_PAGES = 20


class EventCourse(Reply):
    id: int


class Action(Reply):
    actionable: bool


class ActionEvent(Reply):
    """Its `overdue` is left out on purpose: it stays true for a student who has an extension."""

    id: int
    activityname: str | None = None
    modulename: str | None = None
    instance: int | None = None  # the course module's id here, whatever the name says
    eventtype: str
    timesort: int
    course: EventCourse | None = None
    action: Action


class _Page(Reply):
    events: list[ActionEvent]


def action_events_of(client: MoodleClient, user_id: int) -> list[ActionEvent]:
    """In all of the user's courses, soonest first. Only the first page can hold extensions."""
    events: list[ActionEvent] = []
    for _ in range(MAX_PAGES):
        page = client.call(
            "core_calendar_get_action_events_by_timesort",
            _Page,
            userid=user_id,
            limitnum=PAGE_SIZE,
            # Without it Moodle repeats the first page. With it, it drops extensions, whose events have no sort time.
            timesortfrom=1 if events else None,
            aftereventid=events[-1].id if events else None,
            moodlewssettingraw=True,
        ).events
        events += page
        if len(page) < PAGE_SIZE:
            return events
    raise TooLarge(f"The calendar has more than {len(events)} things to do.")
