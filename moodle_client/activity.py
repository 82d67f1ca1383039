"""What students did, as the plugin reads it from Moodle's log."""

from collections.abc import Sequence
from typing import Literal

from moodle_client.client import MoodleClient, Reply

PLUGIN_FUNCTION = "local_elatutor_get_activity"
MAX_USERS = 200


class LoggedEvent(Reply):
    user: int
    kind: Literal["view", "forum", "other", "completed"]
    module: int  # 0 outside any
    time: int


class LogPage(Reply):
    logged: bool  # false if the site keeps no standard log
    events: list[LoggedEvent]
    cursor: int
    more: bool


def log_page(client: MoodleClient, course_id: int, user_ids: Sequence[int], after: int) -> LogPage:
    """The events of the last minute come again on the next page."""
    return client.call(PLUGIN_FUNCTION, LogPage, courseid=course_id, userids=list(user_ids), after=after)
