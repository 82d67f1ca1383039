"""Reading results with the plugin, which decides what each student may see and sends only what has changed."""

from courses.models import Enrolment
from learners.quiz_results.keeping import Answer, Keeper, Question, fingerprint_of
from moodle_client.client import MoodleClient
from moodle_client.quiz_results import MAX_USERS, exported_results
from moodle_client.text import plain_name, plain_text


def read_through_plugin(keeper: Keeper, client: MoodleClient, course_id: int) -> None:
    """Raises `MoodleError`, and then leaves as it was whatever has not been read."""
    students = list(keeper.students().items())
    for start in range(0, len(students), MAX_USERS):
        _read(keeper, client, course_id, dict(students[start : start + MAX_USERS]))


def _read(keeper: Keeper, client: MoodleClient, course_id: int, students: dict[int, Enrolment]) -> None:
    language = keeper.course.language
    known = {reading.stamp for student in students.values() for reading in student.quiz_readings.all() if reading.items}
    reply = exported_results(client, course_id, list(students), known)
    stems = {stem.id: plain_text(stem.html, language) for stem in reply.questions}
    for user_id, student in students.items():
        results = [result for result in reply.results if result.user == user_id]
        keeper.keep_only(student, [result.module for result in results])
        for result in (result for result in results if result.digest not in known):
            quiz, answers = plain_name(result.name, language), []
            for answer in result.answers:
                stem = stems[answer.question]
                question = Question(quiz, stem, fingerprint_of(stem), answer.question)
                answers.append(Answer(answer.attempt, answer.slot, question, answer.score, answer.finished))
            keeper.keep(student, result.module, answers, result.digest)
