"""A course's own names, dates and language, and its list of quizzes."""

from courses.models import Course, Enrolment
from courses.moodle import Moodle
from courses.moodle_roster import moodle_course
from domain.vocabulary import Language
from knowledge.terms import language_of
from moodle_client.catalogue import CourseInfo, course_with_id
from moodle_client.contents import sections_of
from moodle_client.quizzes import quizzes_of
from moodle_client.text import plain_name
from moodle_client.times import moment
from orchestrator.jobs.report import JobFailed


def read_course(course: Course, moodle: Moodle) -> CourseInfo:
    info = course_with_id(moodle.records, course.moodle_id) if course.moodle_id else None
    if info is None or info.visible is False:
        students = course.enrolments.filter(role=Enrolment.Role.STUDENT, person__moodle_id__isnull=False)
        students.update(active=False)
    if info is None:
        raise JobFailed("The course is hidden or deleted in Moodle, so its students are not admitted.")
    course.language = _language(course, info, moodle)
    course.title = plain_name(info.fullname, course.language)[:255]
    course.starts_at = moment(info.startdate)
    course.separate_groups = info.has_separate_groups
    course.save(update_fields=["language", "title", "starts_at", "separate_groups"])
    Course.objects.filter(pk=course.pk, end_is_chosen=False).update(ends_at=moment(info.enddate))
    course.refresh_from_db(fields=["ends_at"])
    course.code = moodle_course(course.site, info.id, plain_name(info.shortname, course.language), course.title).code
    return info


def _language(course: Course, info: CourseInfo, moodle: Moodle) -> Language:
    """Few courses force a language. For the others the first sync guesses, and a teacher may correct it."""
    current = Language(course.language)
    if info.lang or course.synced_at or course.documents.exclude(stamp="").exists():
        return Language.from_code(info.lang, current)
    texts = [info.fullname, info.summary]
    for section in sections_of(moodle.records, info.id):
        texts += [section.name, section.summary, *(module.name for module in section.modules)]
    return language_of(" ".join(map(plain_name, texts)), current)


def sync_quizzes(course: Course, info: CourseInfo, moodle: Moodle) -> None:
    quizzes = quizzes_of(moodle.records, [info.id])
    for quiz in quizzes:
        name = plain_name(quiz.name, course.language)[:255]
        course.quizzes.update_or_create(moodle_id=quiz.id, defaults={"name": name})
    if quizzes:  # no quizzes is also how a missing capability looks
        # An exempt one may only be hidden for now, and keeps its exemption.
        course.quizzes.filter(exempt=False).exclude(moodle_id__in=[quiz.id for quiz in quizzes]).delete()
