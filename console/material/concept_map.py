"""The drawn concept graph, and the changes that a teacher makes on it."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from console.frame.pages import CoursePage
from console.material.drawing import draw
from domain.concepts import Relation
from knowledge import graph
from knowledge.models import Concept, Origin
from knowledge.models.graph import RELATIONS
from learners.mastery import follow_merge
from orchestrator import tasks
from orchestrator.models import Job

NEEDS = "needs"  # a prerequisite link, said from its other end
CURRENT = Q(introduction__isnull=False) | Q(origin=Origin.TEACHER)


class ConceptMap(CoursePage):
    template_name = "console/material/concept_map.html"
    title = gettext_lazy("Concept map")

    @property
    def concepts(self) -> QuerySet[Concept]:
        return self.course.concepts.filter(CURRENT | Q(hidden=True)).defer("vector").order_by("name")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        concepts = {concept.pk: concept for concept in self.concepts}
        chosen = self._concept(self.request.GET.get("concept", ""))
        edges = list(self.course.edges.filter(removed=False, source__hidden=False, target__hidden=False))
        links = [
            (edge, concepts[edge.source_id], concepts[edge.target_id])
            for edge in edges
            if chosen and chosen.pk in (ends := {edge.source_id, edge.target_id}) and ends <= concepts.keys()
        ]
        return super().get_context_data(
            drawing=draw(list(concepts.values()), edges, chosen),
            chosen=chosen,
            links=links,
            others=[concept for concept in concepts.values() if concept != chosen and not concept.hidden],
            removed=[concept for concept in concepts.values() if concept.hidden],
            relations={NEEDS: _("needs"), **RELATIONS},
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        concept = self._concept(request.GET.get("concept", ""))
        try:
            with transaction.atomic():
                concept = self._change(concept) if concept else self._add()
                tasks.request_job(Job.Kind.STUDY, self.course)
        except graph.EditRefused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("The map was changed."))
        return redirect(f"{request.path}?concept={concept.pk}" if concept else request.path)

    def _add(self) -> Concept:
        if self.request.POST.get("do") != "add":
            raise Http404
        concept = graph.add_concept(self.course, self.request.POST.get("name", ""))
        if not concept.introduction_id:
            messages.warning(self.request, _("Students will see it once the material names it."))
        return concept

    def _change(self, concept: Concept) -> Concept:
        """Returns the concept to show next."""
        entered = self.request.POST
        match entered.get("do", "").split(":"):
            case ["rename"]:
                graph.rename_concept(concept, entered.get("name", ""))
            case ["remove" | "restore" as action]:
                graph.hide_concept(concept, hidden=action == "remove")
            case ["merge"]:
                graph.merge_concept(concept, into := self._other())
                concept.items.update(concept=into)
                follow_merge(concept)
                return into
            case ["link"] if entered.get("relation") == NEEDS:
                graph.set_edge(self._other(), Relation.PREREQUISITE_OF, concept)
            case ["link"] if entered.get("relation") in RELATIONS:
                graph.set_edge(concept, Relation(str(entered["relation"])), self._other())
            case ["unlink", number] if number.isdecimal():
                for edge in self.course.edges.filter(pk=number):
                    graph.remove_edge(edge)
            case _:
                raise Http404
        return concept

    def _other(self) -> Concept:
        if other := self._concept(self.request.POST.get("other", "")):
            return other
        raise graph.EditRefused(_("Choose another concept of this course."))

    def _concept(self, number: str) -> Concept | None:
        return self.concepts.filter(pk=number).first() if number.isdecimal() else None
