from courses.models.course import Course, Group
from courses.models.erasures import Erasure
from courses.models.exams import AttemptLock, Blackout, Quiz
from courses.models.inbox import InboxItem
from courses.models.instructions import Instructions
from courses.models.nonces import SpentNonce
from courses.models.people import AccessToken, Enrolment, Person
from courses.models.previews import Preview
from courses.models.reads import StaffRead
from courses.models.site import Logo, Site
from courses.models.usage import Charge, ModelPrice

__all__ = [
    "AccessToken",
    "AttemptLock",
    "Blackout",
    "Charge",
    "Course",
    "Enrolment",
    "Erasure",
    "Group",
    "InboxItem",
    "Instructions",
    "Logo",
    "ModelPrice",
    "Person",
    "Preview",
    "Quiz",
    "Site",
    "SpentNonce",
    "StaffRead",
]
