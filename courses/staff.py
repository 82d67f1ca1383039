"""Which courses and students a member of staff answers for."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from courses.models import Enrolment

STAFF_ROLES = (Enrolment.Role.TEACHER, Enrolment.Role.ASSISTANT)
_Membership = Enrolment.groups.through


def posts_of(console_user_id: int) -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(person__console_user=console_user_id, role__in=STAFF_ROLES, active=True)


def students_seen_from(posts: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """As in Moodle, separate groups confine a non-editing teacher to their own, and one with none sees nobody."""
    unconfined = posts.filter(Q(role=Enrolment.Role.TEACHER) | Q(course__separate_groups=False))
    own_groups = _Membership.objects.filter(enrolment__in=posts).values("group")
    in_own_group = Exists(_Membership.objects.filter(enrolment=OuterRef("pk"), group__in=own_groups))
    students = Enrolment.objects.filter(role=Enrolment.Role.STUDENT, course__in=posts.values("course"))
    return students.filter(Q(course__in=unconfined.values("course")) | in_own_group)


def staff_for(student: Enrolment) -> QuerySet[Enrolment]:
    """Those who see this student."""
    staff = Enrolment.objects.filter(course=student.course_id, role__in=STAFF_ROLES, active=True)
    if not student.course.separate_groups:
        return staff
    shares_a_group = Exists(_Membership.objects.filter(enrolment=OuterRef("pk"), group__in=student.groups.all()))
    return staff.filter(Q(role=Enrolment.Role.TEACHER) | shares_a_group)
