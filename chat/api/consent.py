from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS
from courses.models import Enrolment, Site
from learners.records import forget_records


class ConsentSerializer(serializers.Serializer[dict[str, bool | None]]):
    asked = serializers.BooleanField(help_text="Whether this site needs each student's agreement.")
    records = serializers.BooleanField(allow_null=True, help_text="The student's answer; null before they give one.")


class AnswerSerializer(serializers.Serializer[None]):
    records = serializers.BooleanField()


def consent_of(enrolment: Enrolment) -> dict[str, bool | None]:
    asked = enrolment.course.site.consent_rule == Site.Consent.STUDENT
    return {"asked": asked, "records": enrolment.person.records_consent}


class ConsentView(ApiView):
    @extend_schema(request=AnswerSerializer, responses={200: ConsentSerializer, **PROBLEMS})
    def put(self, request: Request) -> Response:
        """Allow or decline the use of your Moodle records, in all of your courses. Declining deletes the kept copy."""
        body = AnswerSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        if not consent_of(self.enrolment)["asked"]:
            # Accepting a refusal that changes nothing would mislead.
            raise Problem(409, "not-asked", _("This site uses student records on the institution's authority."))
        person = self.enrolment.person
        person.records_consent, person.records_consent_at = body.validated_data["records"], timezone.now()
        with transaction.atomic():
            person.save(update_fields=["records_consent", "records_consent_at"])
            if not person.records_consent:
                forget_records(person)
        return Response(ConsentSerializer(consent_of(self.enrolment)).data)
