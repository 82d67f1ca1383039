"""One student's standing in an assignment. Times of 0 mean none."""

from moodle_client.client import MoodleClient, Reply


class Submission(Reply):
    status: str  # only `submitted` means handed in
    timemodified: int


class LastAttempt(Reply):
    """Its grading is left out on purpose: it says `graded` before the grade is released."""

    submission: Submission | None = None  # absent until a first read creates it
    teamsubmission: Submission | None = None
    submissionsenabled: bool
    extensionduedate: int | None = None


class Participant(Reply):
    """These dates follow user and group overrides, but not an extension."""

    allowsubmissionsfromdate: int
    duedate: int
    cutoffdate: int


class _Status(Reply):
    lastattempt: LastAttempt


def last_attempt_of(client: MoodleClient, assignment_id: int, user_id: int) -> LastAttempt:
    return client.call("mod_assign_get_submission_status", _Status, assignid=assignment_id, userid=user_id).lastattempt


def participant_in(client: MoodleClient, assignment_id: int, user_id: int) -> Participant:
    return client.call(
        "mod_assign_get_participant", Participant, assignid=assignment_id, userid=user_id, embeduser=False
    )
