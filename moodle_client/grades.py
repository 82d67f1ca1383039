"""One student's grade report. It lists the activities that the token can see, not those that the student can."""

from moodle_client.client import MoodleClient, Reply

PLAIN_TEXT = 2  # one of Moodle's text formats


class GradeItem(Reply):
    itemname: str | None = None
    itemtype: str  # `mod`, `manual`, `category` or `course`
    itemmodule: str | None = None
    cmid: int | None = None
    graderaw: float | None = None
    gradeformatted: str = ""  # HTML, as the student sees it: a number, a letter or a scale's word
    grademin: float = 0
    grademax: float | None = None  # absent where the course hides ranges
    gradeishidden: bool = True  # absent where the course's report shows no grades
    gradedatesubmitted: int | None = None
    gradedategraded: int | None = None
    feedback: str | None = None
    feedbackformat: int | None = None

    @property
    def score(self) -> float | None:
        """From 0 to 1, unless it is hidden."""
        if self.gradeishidden or self.graderaw is None or self.grademax is None or self.grademax <= self.grademin:
            return None
        return max(0, min(1, (self.graderaw - self.grademin) / (self.grademax - self.grademin)))


class _UserGrades(Reply):
    userid: int
    gradeitems: list[GradeItem]


class _Report(Reply):
    usergrades: list[_UserGrades]


class _Course(Reply):
    id: int
    showgrades: bool = False


class _Courses(Reply):
    courses: list[_Course]


def shows_grades(client: MoodleClient, course_id: int) -> bool:
    """Whether students may open the gradebook. The token gets their grades either way."""
    courses = client.call("core_course_get_courses_by_field", _Courses, field="ids", value=course_id).courses
    return any(course.id == course_id and course.showgrades for course in courses)


def grade_items_of(client: MoodleClient, course_id: int, user_id: int) -> list[GradeItem]:
    report = client.call("gradereport_user_get_grade_items", _Report, courseid=course_id, userid=user_id)
    return [item for user in report.usergrades if user.userid == user_id for item in user.gradeitems]


def grade_items_by_user(client: MoodleClient, course_id: int) -> dict[int, list[GradeItem]]:
    """The whole class's reports."""
    report = client.call("gradereport_user_get_grade_items", _Report, courseid=course_id)
    return {user.userid: user.gradeitems for user in report.usergrades}
