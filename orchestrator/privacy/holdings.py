"""Every table that holds something about a person. A test fails for a model that is neither here nor impersonal."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from courses import models as courses
from learners import models as learners
from orchestrator import models as tutor
from orchestrator.models.attachments import AttachmentContent
from rl.models import Reward
from toolbox.models import AuditEntry, ToolConsent


@dataclass(frozen=True)
class Holding:
    model: type[Model]
    title: StrOrPromise
    owner: str = "enrolment"  # the lookup that leads to them
    withheld: tuple[str, ...] = ()  # fields that would give away answers, or that are about somebody else
    is_by_person: bool = False  # of those in a course: it points at the person and the course

    @property
    def name(self) -> str:
        return self.model.__name__

    def of(self, owner: courses.Person | courses.Enrolment) -> QuerySet[Any]:
        rows = self.model._default_manager.order_by("pk")
        if self.is_by_person and isinstance(owner, courses.Enrolment):
            return rows.filter(**{self.owner: owner.person_id, "course": owner.course_id})
        return rows.filter(**{self.owner: owner.pk})


OF_THE_ACCOUNT = (
    Holding(courses.Person, _("Account"), "pk"),
    Holding(learners.Switches, _("Your choices"), "person"),
    Holding(courses.AttemptLock, _("Quiz attempts in progress"), "person"),
    Holding(tutor.EmailChoice, _("Choices about e-mail"), "person"),
)
IN_A_COURSE = (
    Holding(courses.Enrolment, _("Enrolment"), "pk"),
    Holding(courses.Enrolment.groups.through, _("Groups")),
    Holding(tutor.Conversation, _("Conversations")),
    Holding(tutor.Turn, _("Messages, and how each was answered")),
    Holding(tutor.TurnEvent, _("Replies as they were streamed"), "turn__enrolment", withheld=("text",)),
    Holding(tutor.Run, _("The tutor’s steps for each reply"), "turn__enrolment", withheld=("contents",)),
    Holding(tutor.Attachment, _("Attached files")),
    Holding(AttachmentContent, _("Text read from files"), "attachment__enrolment"),
    Holding(tutor.Handoff, _("Questions passed to a teacher"), "conversation__enrolment"),
    Holding(tutor.TeacherReply, _("Teachers’ replies"), "handoff__conversation__enrolment"),
    Holding(courses.InboxItem, _("Flags for teachers"), "student", withheld=("note",), is_by_person=True),
    Holding(courses.StaffRead, _("Reads by staff"), "student", withheld=("reader",)),
    Holding(learners.Note, _("Memories"), withheld=("vector",)),
    Holding(learners.Taste, _("Preferences")),
    Holding(Reward, _("Reactions to replies"), "student", is_by_person=True),
    Holding(learners.StyleReward, _("Reactions to styles")),
    Holding(learners.PosedExercise, _("Answers in practice"), withheld=("question", "concept", "scope")),
    Holding(learners.Evidence, _("Marked answers")),
    Holding(learners.Mastery, _("Mastery")),
    Holding(learners.Sitting, _("Unit checks"), withheld=("scores",)),
    Holding(learners.SurveyMark, _("Whether you took the survey")),
    Holding(learners.LearningPath, _("Learning paths"), withheld=("basis",)),
    Holding(learners.PathStep, _("Steps of learning paths"), "path__enrolment"),
    Holding(learners.ActivityEvent, _("Course activity")),
    Holding(learners.ResourceUse, _("Time on each resource")),
    Holding(learners.LogCursor, _("How far Moodle’s log was read")),
    Holding(learners.Submission, _("Submissions and grades")),
    Holding(learners.QuizReading, _("Quiz results")),
    Holding(learners.CourseResult, _("Result of the course")),
    Holding(learners.KeptFacts, _("Copy of Moodle’s records")),
    Holding(learners.XapiStatement, _("Results from other systems")),
    Holding(learners.RiskEstimate, _("Risk estimates")),
    Holding(learners.RiskAlert, _("Risk alerts")),
    Holding(learners.AlertAction, _("What teachers did about alerts"), "alert__enrolment", withheld=("by",)),
    Holding(ToolConsent, _("Consent to outside tools")),
    Holding(AuditEntry, _("Access to your data by tools"), "enrolment_number"),
    Holding(tutor.ToolUse, _("Calls that count towards your limits")),
    Holding(courses.AccessToken, _("Access tokens"), withheld=("digest",)),
    Holding(courses.Charge, _("Use of the model"), "person", is_by_person=True),
    Holding(tutor.StaffEmail, _("E-mails to you as staff"), "post"),
    Holding(courses.Preview, _("Previews"), "stand_in"),
)
