"""Who sees what in the console. Staff see their own courses and students; operators (superusers) see all."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from courses.access import courses_taught_by
from courses.models import Course, Enrolment
from courses.staff import posts_of, students_seen_from

_CHOSEN = "course"  # in the session


def is_operator(request: HttpRequest) -> bool:
    return request.user.is_superuser


def courses_of(request: HttpRequest) -> QuerySet[Course]:
    if is_operator(request):
        return Course.objects.all()
    return Course.objects.filter(pk__in=posts_of(request.user.pk or 0).values("course"))


def editable_courses_of(request: HttpRequest) -> QuerySet[Course]:
    """A non-editing teacher reads, and answers students, but changes nothing about the course."""
    return Course.objects.all() if is_operator(request) else courses_taught_by(request.user.pk or 0)


def may_edit(request: HttpRequest, course: Course) -> bool:
    return editable_courses_of(request).filter(pk=course.pk).exists()


def students_of(request: HttpRequest) -> QuerySet[Enrolment]:
    """Past ones too. Whatever is shown or counted about students starts here, which leaves out previews."""
    if is_operator(request):
        return Enrolment.objects.filter(role=Enrolment.Role.STUDENT)
    return students_seen_from(posts_of(request.user.pk or 0))


def current_course(request: HttpRequest) -> Course | None:
    """The console shows one course at a time: the last one opened."""
    if _CHOSEN not in vars(request):
        courses = courses_of(request).select_related("site")
        vars(request)[_CHOSEN] = courses.filter(pk=request.session.get(_CHOSEN, 0)).first() or courses.first()
    course: Course | None = vars(request)[_CHOSEN]
    return course


def keep_time_of(course: Course) -> None:
    """Until the end of the request, when the frame puts the zone back."""
    timezone.activate(course.site.time_zone)


def choose_course(request: HttpRequest, course: Course) -> None:
    vars(request)[_CHOSEN] = course
    keep_time_of(course)
    if request.session.get(_CHOSEN) != course.pk:
        request.session[_CHOSEN] = course.pk
