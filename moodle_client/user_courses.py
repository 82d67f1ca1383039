"""The courses in which a user is actively enrolled."""

from moodle_client.client import MoodleClient, Reply


class UserCourse(Reply):
    id: int
    fullname: str  # with its multilang spans
    visible: bool = True


def courses_of(client: MoodleClient, user_id: int) -> list[UserCourse]:
    return client.call("core_enrol_get_users_courses", list[UserCourse], userid=user_id, moodlewssettingraw="true")
