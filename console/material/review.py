"""Going through the questions that the tutor wrote: each with its answer and passage, decided in one press."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from console.frame.pages import CoursePage
from console.material.wording import KINDS, STANDINGS
from domain.exercises import Kind
from learners import items
from learners.items import Item

QUESTIONS_A_PAGE = 10


class ReviewPage(CoursePage):
    template_name = "console/material/review.html"
    title = _("Questions to review")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        waiting = (
            self.course.items.filter(state=Item.State.UNREVIEWED, retired=False)
            .exclude(source=Item.Source.BANK)
            .select_related("concept", "passage__document")
            .defer("concept__vector", "passage__vector")
            .order_by("-source", "pk")  # a chat model's first, as they are likelier to be wrong
        )
        page = Paginator(waiting, QUESTIONS_A_PAGE).get_page(self.request.GET.get("page"))
        decided = self.request.GET.get("decided", "")
        last = self.course.items.filter(pk=decided).first() if decided.isdecimal() else None
        return super().get_context_data(page=page, cards=[_card(item) for item in page], last=last)

    def post(self, request: HttpRequest) -> HttpResponse:
        state, _colon, number = request.POST.get("do", "").partition(":")
        if state not in Item.State.values or not number.isdecimal():
            raise Http404
        item = get_object_or_404(self.course.items, pk=number)
        items.decide(self.course.items.filter(pk=item.pk), Item.State(state))
        query = request.GET.copy()
        query["decided"] = "" if state == Item.State.UNREVIEWED else str(item.pk)
        return redirect(f"{request.path}?{query.urlencode()}")


def _card(item: Item) -> dict[str, Any]:
    exercise = item.exercise
    return {
        "item": item,
        "stem": exercise.stem,
        "kind": KINDS[exercise.kind],
        "standing": STANDINGS[items.standing_of(item)],
        "key": items.key_lines(exercise)[: 1 if exercise.kind is Kind.SHORT else None],  # the rest are spellings
        "is_matching": exercise.kind is Kind.MATCHING,
    }
