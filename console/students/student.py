"""One student, by name. So nothing here may lead to a conversation, or say when they had one."""

from typing import Any

from django.shortcuts import get_object_or_404

from console.frame.pages import CoursePage
from console.students.mastery import cell_of, shown_concepts
from console.students.paths import current_paths, described
from learners.models import RiskAlert
from learners.risk.alerts import message_url
from learners.risk.gathering import permitted_students


class StudentPage(CoursePage):
    template_name = "console/students/student.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        student = get_object_or_404(self.students.select_related("person", "course__site"), pk=kwargs["student_id"])
        masteries = {mastery.concept_id: mastery for mastery in student.masteries.all()}
        concepts = [
            (name, mastery, cell_of(mastery.probability, mastery.weight) if mastery else cell_of(None))
            for pk, name, is_core in shown_concepts(self.course).values_list("pk", "name", "core")
            if (mastery := masteries.get(pk)) or is_core
        ]
        permitted = permitted_students().filter(pk=student.pk)
        path = current_paths().filter(enrolment=student).first()
        return super().get_context_data(**kwargs) | {
            "title": student.person.display_name,
            "student": student,
            "message_url": message_url(student),
            "practised": [row for row in concepts if row[1]],
            "unpractised": [name for name, mastery, _cell in concepts if not mastery],
            "weeks": student.risk_estimates.filter(enrolment__in=permitted).order_by("-week"),
            "alert": RiskAlert.objects.open().filter(enrolment__in=permitted.filter(active=True)).first(),
            "plan": described(path) if path else None,
        }
