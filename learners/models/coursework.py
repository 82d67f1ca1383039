from django.db import models

from courses.models import Course, Enrolment


class Assessment(models.Model):
    """An assignment or quiz. Its name reaches a student only if their clearance admits its module."""

    class Kind(models.TextChoices):
        ASSIGNMENT = "assign", "Assignment"
        QUIZ = "quiz"

    course = models.ForeignKey(Course, models.CASCADE, related_name="assessments", db_index=False)
    module_id = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    name = models.CharField(max_length=255)
    weight = models.FloatField(null=True)  # its share of the course grade, from 0 to 1
    due_at = models.DateTimeField(null=True)
    is_exam = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "module_id"], name="one_assessment_per_module")]

    def __str__(self) -> str:
        return self.name


class Submission(models.Model):
    """An assessment that applies to a student, handed in or not."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="submissions", db_index=False)
    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="submissions")
    due_at = models.DateTimeField(null=True)  # the student's own
    submitted_at = models.DateTimeField(null=True)
    score = models.FloatField(null=True)  # from 0 to 1, and only once the student may see it
    graded_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "assessment"], name="one_submission_per_work")]

    def __str__(self) -> str:
        return f"{self.assessment} of {self.enrolment}"


class CourseResult(models.Model):
    """How a finished course ended for a student."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, primary_key=True, related_name="course_result")
    failed_or_left = models.BooleanField()
    left_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"The result of {self.enrolment}"
