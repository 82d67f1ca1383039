from courses.models.course import Course
from courses.models.inbox import InboxItem
from courses.models.people import AccessToken, Enrolment, Person
from courses.models.site import Site
from courses.models.usage import Charge

__all__ = ["AccessToken", "Charge", "Course", "Enrolment", "InboxItem", "Person", "Site"]
