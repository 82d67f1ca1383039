"""The one thing that the chat invites a student to: a check before the survey."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from rest_framework import serializers

from chat.term.pages import link_to
from courses.models import Enrolment
from learners.checks.taking import open_papers
from learners.models import Phase
from learners.survey.answering import open_survey


@dataclass(frozen=True)
class Invitation:
    text: str
    action: str
    url: str


class InvitationSerializer(serializers.Serializer[Invitation]):
    text = serializers.CharField()
    action = serializers.CharField(help_text="The words on the link.")
    url = serializers.CharField(help_text="A page that needs no token, for a day.")


def invitation_for(enrolment: Enrolment) -> Invitation | None:
    for paper in open_papers(enrolment, awaited_only=True):
        sitting = paper.sitting
        if sitting.phase == Phase.BEFORE:
            text = _("An optional check of what you already know: %(title)s")
        else:
            text = _("An optional check of what you have learnt: %(title)s")
        url = link_to("check", enrolment, sitting.unit_check_id, sitting.phase)
        return Invitation(
            text % {"title": sitting.unit_check}, _("Continue") if sitting.answers else _("Take part"), url
        )
    survey = open_survey(enrolment)
    if survey and not survey.marks.filter(enrolment=enrolment).exists() and enrolment.turns.exists():
        text = _("How do you find the tutor? Tell us in a one-minute, anonymous survey.")
        return Invitation(text, _("Take part"), link_to("survey", enrolment))
    return None
