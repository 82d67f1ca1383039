"""Teachers' choices about Moodle's material. A copy has new ids, so they find it by its text or its name."""

from django.db.models import Q, QuerySet

from courses.models import Course
from knowledge.ingest import amend, exclude
from knowledge.models import Document
from learners.models import GradedWork
from orchestrator.models import WaitingChoice
from orchestrator.sync.items import KEY_PREFIX

Kind = WaitingChoice.Kind


def hand_down_choices(source: Course, heir: Course) -> None:
    """Every document gets one, even if untouched, so that it cannot take the choice meant for a namesake."""
    choices = [
        WaitingChoice(kind=Kind.DOCUMENT, name=_name_of(document), digest=document.digest, values=_values_of(document))
        for document in _from_moodle(source)
    ]
    for quiz in source.quizzes.filter(exempt=True):
        choices.append(WaitingChoice(kind=Kind.QUIZ, name=quiz.name, values={"exempt": True}))
    for title, level in (
        GradedWork.objects.filter(course=source).exclude(help_level="").values_list("title", "help_level")
    ):
        choices.append(WaitingChoice(kind=Kind.WORK, name=title, values={"help_level": level}))
    for choice in [*choices, *source.waiting_choices.all()]:
        heir.waiting_choices.create(kind=choice.kind, name=choice.name, digest=choice.digest, values=choice.values)
    for document in _from_moodle(heir):
        apply_to_document(document)
    apply_to_activities(heir)


def apply_to_document(document: Document) -> None:
    """Call it in the transaction that adds the document, so that an excluded one is never seen."""
    waiting = WaitingChoice.objects.filter(course=document.course_id, kind=Kind.DOCUMENT)
    if not waiting.exists():
        return
    name = _name_of(document)
    candidates = waiting.filter(Q(digest=document.digest) | Q(name=name))
    if choice := max(candidates, key=lambda each: (each.digest == document.digest, each.name == name), default=None):
        if choice.values.pop("excluded"):
            exclude(document)
        amend(document, **choice.values)
        choice.delete()


def apply_to_activities(course: Course) -> None:
    """These loosen a rule, so a name that two activities share gets neither."""
    for choice in course.waiting_choices.exclude(kind=Kind.DOCUMENT):
        quizzes = course.quizzes.filter(name=choice.name)
        named = quizzes if choice.kind == Kind.QUIZ else GradedWork.objects.filter(course=course, title=choice.name)
        if named.count() == 1:
            named.update(**choice.values)
            choice.delete()


def _from_moodle(course: Course) -> QuerySet[Document]:
    return course.documents.filter(key__startswith=KEY_PREFIX)


def _name_of(document: Document) -> str:
    """A book's chapters share a name and a title, and differ in their first heading."""
    headings = document.passages.filter(position=0).values_list("headings", flat=True).first() or []
    return "\n".join([document.title, document.name, *headings[:1]])


def _values_of(document: Document) -> dict[str, object]:
    chosen = {field: getattr(document, field) for field in ("authority", "author", "year")}
    return {"excluded": document.is_excluded, **chosen}
