from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from console.frame.pages import CoursePage
from console.frame.reads import name_of_reader
from console.policy.history import in_words
from courses.models import Enrolment


class PolicyPage(CoursePage):
    @property
    def only_students(self) -> QuerySet[Enrolment] | None:
        """Whom to count, where separate groups keep the viewer from the whole course's figures."""
        return self.students if self.course.separate_groups and not self.may_edit else None

    @contextmanager
    def changing(self) -> Iterator[str]:
        """Gives the author's name, and afterwards tells them what was logged, or why nothing was."""
        author, log = name_of_reader(self.request), self.course.policy_changes
        latest = log.values_list("pk", flat=True).first() or 0
        try:
            yield author
        except ValidationError as refusal:
            messages.error(self.request, " ".join(refusal.messages))
        else:
            done = " ".join(map(in_words, log.filter(pk__gt=latest, author=author).order_by("pk")))
            messages.success(self.request, done or _("Nothing needed changing."))
