from django.db import models

from courses.models import Course, Enrolment
from storage.fields import EncryptedTextField


class SatisfactionSurvey(models.Model):
    """A course's survey, with all that was answered. Write it through `learners.survey.answering`.

    An answer has no row of its own: a database keeps rows in the order of their arrival, whatever their ids,
    and that order would match them with `SurveyMark`.
    """

    course = models.OneToOneField(Course, models.CASCADE, related_name="satisfaction_survey")
    is_open = models.BooleanField(default=False)
    answers = models.PositiveIntegerField(default=0)
    counts = models.JSONField(default=dict)  # by statement: how many gave each rating, from the lowest
    comments = EncryptedTextField(blank=True)  # JSON, in alphabetical order

    def __str__(self) -> str:
        return f"The survey of {self.course}"


class SurveyMark(models.Model):
    """That a student has answered or declined, and nothing of what they said or when."""

    survey = models.ForeignKey(SatisfactionSurvey, models.CASCADE, related_name="marks")
    enrolment = models.OneToOneField(Enrolment, models.CASCADE, primary_key=True, related_name="survey_mark")
    answered = models.BooleanField(default=False)  # otherwise they declined, and may still answer

    def __str__(self) -> str:
        return f"The survey mark of {self.enrolment}"
