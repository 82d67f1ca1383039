"""Who is in a course, in which role and groups. Nobody is ever deleted."""

from django.db import transaction
from django.utils import timezone

from courses.models import Course, Enrolment, Erasure, Group, Person
from courses.moodle import Moodle
from courses.moodle_roster import moodle_person, note_staff_email
from moodle_client.catalogue import CourseInfo
from moodle_client.people import Account, Member, accounts_of, members_of
from moodle_client.text import plain_name
from orchestrator.jobs.report import Report
from storage.leases import Lease

_ROLES = {  # the first that a person has counts
    "editingteacher": Enrolment.Role.TEACHER,
    "manager": Enrolment.Role.TEACHER,
    "teacher": Enrolment.Role.ASSISTANT,
    "student": Enrolment.Role.STUDENT,
}
_SITE_TIME_ZONE = "99"


def sync_people(course: Course, info: CourseInfo, moodle: Moodle, report: Report, lease: Lease) -> None:
    members = members_of(moodle.records, info.id)
    current = {member.id for member in members_of(moodle.records, info.id, only_active=True)}
    accounts = accounts_of(moodle.records, [member.id for member in members])
    from_moodle = course.enrolments.filter(person__moodle_id__isnull=False)
    is_whole = _is_whole(members, accounts, info) if members else not (info.contacts or from_moodle.exists())
    if not is_whole:
        report.gap("Moodle sent only part of the roster, so nobody was removed. `ela doctor` names the capability.")

    groups = _groups(course, members)
    # Someone erased is followed again only once they have come back of their own accord.
    erasures = _renew_erasures(course, members)
    erased = set(erasures.values()) - set(from_moodle.values_list("person__moodle_id", flat=True))
    for member in (member for member in members if member.id not in erased):
        account = accounts.get(member.id, Account(id=member.id))
        with transaction.atomic():  # one for each, since a large class would keep every other writer waiting
            lease.write()
            if _was_just_erased(course, member, after=max(erasures, default=0)):
                continue
            enrolment = _enrolment(course, _person(course, member, account))
            enrolment.role = _role(member) or enrolment.role
            is_shut_out = info.visible is False and enrolment.role == Enrolment.Role.STUDENT
            if account.suspended or is_shut_out:
                enrolment.active = False
            elif is_whole:
                enrolment.active = member.id in current
            else:  # a suspension may be what we cannot see, so nobody is let back in
                enrolment.active &= member.id in current or not current
            enrolment.save()
            note_staff_email(enrolment, member.email)
            if is_whole or member.groups:
                enrolment.groups.set(groups[group.id] for group in member.groups)
    if is_whole:
        with transaction.atomic():
            lease.write()
            gone = from_moodle.exclude(person__moodle_id__in=[member.id for member in members])
            Enrolment.groups.through.objects.filter(enrolment__in=gone).delete()
            gone.update(active=False)
            course.groups.exclude(moodle_id__in=groups).delete()
    report.counts["people"] = from_moodle.filter(active=True).count()


def _renew_erasures(course: Course, members: list[Member]) -> dict[int, int]:
    """Each one's Moodle id. It must not expire while Moodle lists that person."""
    erasures = {erasure.pk: int(erasure.moodle_id) for erasure in Erasure.objects.filter(course=course)}
    listed = {member.id for member in members}
    if needed := [pk for pk, moodle_id in erasures.items() if moodle_id in listed]:
        course.erasures.filter(pk__in=needed).update(listed_at=timezone.now())
    return erasures


def _was_just_erased(course: Course, member: Member, after: int) -> bool:
    Person.objects.select_for_update(no_key=True).filter(site=course.site_id, moodle_id=member.id).first()
    return any(int(erasure.moodle_id) == member.id for erasure in course.erasures.filter(pk__gt=after))


def _is_whole(members: list[Member], accounts: dict[int, Account], info: CourseInfo) -> bool:
    """Without a permission, Moodle silently leaves out fields or people."""
    return (
        all(member.username and member.roles is not None for member in members)
        and any(account.suspended is not None for account in accounts.values())
        and {teacher.id for teacher in info.contacts} <= {member.id for member in members}
    )


def _groups(course: Course, members: list[Member]) -> dict[int, Group]:
    names = {group.id: group.name for member in members for group in member.groups}
    return {
        moodle_id: course.groups.update_or_create(moodle_id=moodle_id, defaults={"name": plain_name(name)[:255]})[0]
        for moodle_id, name in names.items()
    }


def _person(course: Course, member: Member, account: Account) -> Person:
    person = moodle_person(course.site, member.id, member.username, member.fullname)
    follows_site = account.timezone == _SITE_TIME_ZONE
    # Web services do not say what the site's zone is. The plugin's tickets do, so what one has set stays.
    if account.timezone is not None and not (follows_site and course.site.has_plugin):
        person.time_zone = "" if follows_site else account.timezone
        person.save(update_fields=["time_zone"])
    return person


def _enrolment(course: Course, person: Person) -> Enrolment:
    return Enrolment.objects.get_or_create(person=person, course=course)[0]


def _role(member: Member) -> Enrolment.Role | None:
    """None for a role of the site's own making, where a ticket or a launch knows better."""
    names = {role.shortname for role in member.roles or []}
    if member.roles == []:
        return Enrolment.Role.STUDENT
    return next((role for name, role in _ROLES.items() if name in names), None)
