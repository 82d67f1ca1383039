"""Telling a student in Moodle that a teacher has replied. It needs the plugin."""

from moodle_client.client import MoodleClient, Reply

PLUGIN_FUNCTION = "local_elatutor_notify_of_reply"


class _Notified(Reply):
    sent: bool


def notify_of_reply(client: MoodleClient, course_id: int, user_id: int) -> bool:
    """Moodle words it, in the student's language. False if the student can no longer use the tutor there."""
    return client.call(PLUGIN_FUNCTION, _Notified, courseid=course_id, userid=user_id).sent
