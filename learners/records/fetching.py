"""Moodle's replies as facts about one student. Nothing here touches the database, so it can run on any thread."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from courses.moodle import Moodle
from domain.records import Activity, Completion, Dates, Deadline, Event, Gradebook, Link, Occasion, Work, WorkState
from learners.records.gradebook import grade_of, visible_items
from moodle_client import assignments, grades, quizzes
from moodle_client.action_events import PAGE_SIZE, ActionEvent, action_events_of
from moodle_client.activities import ListedActivity, activities_in
from moodle_client.client import MoodleClient
from moodle_client.completion import State, completion_of
from moodle_client.errors import Unavailable
from moodle_client.text import plain_name
from moodle_client.texts import course_events
from moodle_client.user_courses import courses_of

_OCCASIONS = {
    "extension": Occasion.EXTENDED,
    "close": Occasion.CLOSES,
    "expectcompletionon": Occasion.EXPECTED,
    **dict.fromkeys(["open", "opensubmission", "openassessment"], Occasion.OPENS),
}
# An activity can have several events. The first of these that it has is its deadline.
_PRECEDENCE = [Occasion.EXTENDED, Occasion.DUE, Occasion.CLOSES, Occasion.EXPECTED, Occasion.OPENS]
_COMPLETION = {State.DONE: Completion.DONE, State.PASSED: Completion.DONE, State.FAILED: Completion.FAILED}


@dataclass(frozen=True)
class Fetcher:
    moodle: Moodle
    course_id: int
    user_id: int
    group_ids: frozenset[int]
    modules: frozenset[int] | None  # those that the student can open, if Moodle has said
    language: str

    @property
    def client(self) -> MoodleClient:
        return self.moodle.records_in_a_hurry

    def course_url(self, course_id: int) -> str:
        return f"{self.moodle.url}/course/view.php?id={course_id}"

    def courses(self) -> list[Link]:
        courses = [course for course in courses_of(self.client, self.user_id) if course.visible]
        return [Link(plain_name(course.fullname, self.language), self.course_url(course.id)) for course in courses]

    def activities(self) -> list[Activity]:
        """The records token sees every group's, unmarked. Without a verdict, the content token says what is open."""
        if self.modules is not None:
            listed = [item for item in activities_in(self.client, self.course_id) if item.id in self.modules]
        elif self.moodle.content:
            client = replace(self.client, token=self.moodle.content.token)
            listed = [item for item in activities_in(client, self.course_id) if item.is_open]
        else:
            raise Unavailable("Neither the plugin nor a content token says which activities are open.")
        return [self._activity(item) for item in listed]

    def deadlines(self) -> list[Deadline]:
        events = action_events_of(self.client, self.user_id)
        found = [
            replace(self._deadline(event, event.modulename, event.instance), may_be_extended=len(events) >= PAGE_SIZE)
            for event in events
            if event.course and event.course.id == self.course_id and event.eventtype != "gradingdue"
            if event.modulename and event.instance
        ]
        occasions: dict[int, Occasion] = {}
        for deadline in sorted(found, key=lambda deadline: _PRECEDENCE.index(deadline.occasion)):
            occasions.setdefault(deadline.activity.module, deadline.occasion)
        return [deadline for deadline in found if deadline.occasion == occasions[deadline.activity.module]]

    def events(self) -> list[Event]:
        day_url = f"{self.moodle.url}/calendar/view.php?view=day&course={self.course_id}&time="
        return [
            Event(
                plain_name(event.name, self.language),
                f"{day_url}{event.timestart}",
                datetime.fromtimestamp(event.timestart, UTC),
            )
            for event in course_events(self.client, self.course_id)
        ]

    def gradebook(self) -> Gradebook:
        if not grades.shows_grades(self.client, self.course_id):
            return Gradebook(open=False)
        report_url = f"{self.moodle.url}/grade/report/user/index.php?id={self.course_id}"
        listed = []
        for item in visible_items(grades.grade_items_of(self.client, self.course_id, self.user_id)):
            url = self._module_url(item.itemmodule, item.cmid) if item.itemmodule and item.cmid else report_url
            listed.append(grade_of(item, url, self.language))
        return Gradebook(open=True, grades=listed)

    def completion(self) -> dict[int, Completion]:
        statuses = completion_of(self.client, self.course_id, self.user_id)
        return {status.cmid: _COMPLETION.get(status.state, Completion.TO_DO) for status in statuses}

    def work(self, activity: Activity) -> Work:
        return self._attempts(activity) if activity.kind == "quiz" else self._submission(activity)

    def own_dates(self, activity: Activity) -> Dates:
        if activity.kind == "quiz":
            return self._quiz_dates(activity)
        own = assignments.participant_in(self.client, activity.instance, self.user_id)
        return Dates(_moment(own.allowsubmissionsfromdate), _moment(own.duedate), _moment(own.cutoffdate))

    def _submission(self, assignment: Activity) -> Work:
        last = assignments.last_attempt_of(self.client, assignment.instance, self.user_id)
        submission, extension = last.teamsubmission or last.submission, _moment(last.extensionduedate)
        if submission and submission.status == "submitted":
            return Work(WorkState.SUBMITTED, _moment(submission.timemodified), extension)
        if submission and submission.status == "draft":
            return Work(WorkState.DRAFT, extension=extension)
        return Work(WorkState.NOT_SUBMITTED if last.submissionsenabled else WorkState.OFFLINE, extension=extension)

    def _attempts(self, quiz: Activity) -> Work:
        attempts = quizzes.attempts_of(self.client, quiz.instance, self.user_id, "all")
        latest = {attempt.state: attempt.timemodified for attempt in attempts if not attempt.preview}
        if "inprogress" in latest or "overdue" in latest:
            return Work(WorkState.IN_PROGRESS)
        if "finished" in latest:
            return Work(WorkState.FINISHED, _moment(latest["finished"]))
        return Work(WorkState.NOT_SUBMITTED if latest else WorkState.NOT_ATTEMPTED)

    def _quiz_dates(self, quiz: Activity) -> Dates:
        """For each date, the student's own override wins, and then the most lenient of their groups'."""
        overrides = quizzes.overrides_of(self.client, quiz.instance)
        own = [override for override in overrides if override.userid == self.user_id]
        shared = [override for override in overrides if override.groupid in self.group_ids]
        dates = quiz.usual
        for level in (shared, own):
            opens = [override.timeopen for override in level if override.timeopen is not None]
            closes = [override.timeclose for override in level if override.timeclose is not None]
            dates = Dates(
                _moment(min(opens)) if opens else dates.opens,
                _moment(min(closes) and max(closes)) if closes else dates.due,  # 0, for never, is the latest
            )
        return dates

    def _activity(self, item: ListedActivity) -> Activity:
        times = {date.dataid: date.timestamp for date in item.dates}
        usual = Dates(
            _moment(times.get("allowsubmissionsfromdate") or times.get("timeopen")),
            _moment(times.get("duedate") or times.get("timeclose")),
        )
        url = self._module_url(item.modname, item.id)
        return Activity(plain_name(item.name, self.language), url, item.id, item.modname, item.instance, usual)

    def _deadline(self, event: ActionEvent, kind: str, module: int) -> Deadline:
        name = plain_name(event.activityname or "", self.language)
        return Deadline(
            Activity(name, self._module_url(kind, module), module, kind),
            datetime.fromtimestamp(event.timesort, UTC),
            _OCCASIONS.get(event.eventtype, Occasion.DUE),
            event.action.actionable,
        )

    def _module_url(self, kind: str, module: int) -> str:
        if kind in ("label", "subsection"):  # these have no page of their own
            return f"{self.course_url(self.course_id)}#module-{module}"
        return f"{self.moodle.url}/mod/{kind}/view.php?id={module}"


def _moment(timestamp: int | None) -> datetime | None:
    return datetime.fromtimestamp(timestamp, UTC) if timestamp else None
