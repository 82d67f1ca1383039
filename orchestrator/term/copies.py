"""Copying what teachers made of a course's material. Whatever the heir already has of its own stays."""

from contextlib import suppress
from typing import TypeVar

from django.db.models import Model, Q

from courses.access import STAFF, module_of
from courses.models import Course
from domain.concepts import Relation
from knowledge.graph.building import changing
from knowledge.graph.editing import EditRefused, remove_edge, set_edge
from knowledge.ingest import exclude
from knowledge.models import Concept, Edge, Origin, Original, Passage
from knowledge.models.material import EXCLUDED
from learners.items.storing import amend
from learners.models import Item
from orchestrator.models import Correction
from orchestrator.sync.items import KEY_PREFIX

Row = TypeVar("Row", bound=Model)

_REVIEW = ("name", "content", "explanation", "bloom", "state", "edited", "concept_chosen", "concept_id")


def copy_own_material(source: Course, heir: Course) -> None:
    """Uploads and corrections. Moodle's material comes with the heir's own sync."""
    taken = Q(key__in=heir.documents.values("key")) | Q(correction__question__in=heir.corrections.values("question"))
    for document in source.documents.exclude(key__startswith=KEY_PREFIX).exclude(taken):
        audience = document.audience.removeprefix(EXCLUDED)
        # A module's id means nothing in another course.
        copy = _saved(document, course_id=heir.pk, audience=STAFF if module_of(audience) else audience)
        passages = [_twin(passage, document_id=copy.pk) for passage in document.passages.all()]
        Passage.objects.bulk_create(passages, batch_size=500)
        for original in Original.objects.filter(document=document):
            Original.objects.create(document=copy, data=original.data)
        for correction in Correction.objects.filter(document=document):
            _saved(correction, course_id=heir.pk, document_id=copy.pk)
        if document.is_excluded:
            exclude(copy)
    for upload in source.uploads.exclude(name__in=list(heir.uploads.values_list("name", flat=True))).iterator(1):
        _saved(upload, course_id=heir.pk)


def copy_findings(source: Course, heir: Course) -> None:
    """Rulings on conflicts, and what a chat model has already been paid to read. All go by digests of text."""
    for ruling in source.rulings.all():
        own, _ = heir.rulings.get_or_create(
            key=ruling.key, defaults={"model_contradiction": ruling.model_contradiction}
        )
        if not (own.dismissed or own.upheld):
            heir.rulings.filter(pk=own.pk).update(dismissed=ruling.dismissed, upheld=ruling.upheld)
    for survey in source.surveys.all():
        heir.surveys.get_or_create(digest=survey.digest, defaults={"proposal": survey.proposal})
    for text in source.quizzed_texts.all():
        heir.quizzed_texts.get_or_create(digest=text.digest)


def copy_graph(source: Course, heir: Course) -> dict[int, Concept]:
    """The heir's concepts by the ids of the source's. Each stays unseen until the heir's material mentions it."""
    with changing(heir.pk) as graph:
        graph.built_from = ""
        known, twins = {concept.key: concept for concept in heir.concepts.all()}, {}
        for concept in source.concepts.all():
            own = known.get(concept.key)
            if own is None or (_is_edited(concept) and not _is_edited(own)):
                blank = {"introduction_id": None, "merged_into_id": None, "core": False, "centrality": 0}
                own = _saved(concept, id=own and own.pk, course_id=heir.pk, **blank)
            twins[concept.pk] = own
        for pk, into in source.concepts.exclude(merged_into=None).values_list("pk", "merged_into"):
            heir.concepts.filter(pk=twins[pk].pk, hidden=True, merged_into=None).update(merged_into=twins[into])
        heir.edges.exclude(origin=Origin.TEACHER).delete()  # the next build finds them again, around the teachers'
        for edge in source.edges.filter(origin=Origin.TEACHER):
            _copy_edge(edge, twins[edge.source_id], twins[edge.target_id])
    return twins


def _is_edited(concept: Concept) -> bool:
    return concept.renamed or concept.hidden or concept.origin == Origin.TEACHER


def _copy_edge(edge: Edge, source: Concept, target: Concept) -> None:
    if Edge.objects.filter(source__in=(source, target), target__in=(source, target)).exists():
        return
    if edge.removed:
        remove_edge(Edge(course_id=source.course_id, source=source, relation=edge.relation, target=target))
    else:
        with suppress(EditRefused):  # it would close a circle with the heir's own links
            set_edge(source, Relation(edge.relation), target, edge.evidence)


def copy_questions(source: Course, heir: Course, concepts: dict[int, Concept]) -> dict[int, Item]:
    """The heir's questions by the ids of the source's. One made from passages is retired until a study finds them."""
    known, twins = {(item.source, item.fingerprint): item for item in heir.items.all()}, {}
    for item in source.items.all():
        twin = _twin(item, course_id=heir.pk, passage_id=None, made_from=dict.fromkeys(item.made_from, 0))
        twin.concept = concepts.get(item.concept_id or 0)
        twin.retired = item.retired or item.source != Item.Source.BANK
        own = known.get((item.source, item.fingerprint))
        if own is None:
            twin.save()
        elif _is_reviewed(item) and not _is_reviewed(own):
            amend(own, **{field: getattr(twin, field) for field in _REVIEW})
        twins[item.pk] = own or twin
    return twins


def _is_reviewed(item: Item) -> bool:
    return item.edited or item.concept_chosen or item.state != Item.State.UNREVIEWED


def copy_checks(source: Course, heir: Course, items: dict[int, Item]) -> None:
    """Without their dates, so that nobody is invited until a teacher opens them."""
    for check in source.unit_checks.all():
        own, is_new = heir.unit_checks.get_or_create(unit=check.unit, defaults={"title": check.title})
        for question in check.questions.all() if is_new else ():
            own.questions.create(item=items[question.item_id], content=question.content)


def _twin(row: Row, **changes: object) -> Row:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.fields if not field.primary_key}
    return type(row)(**values | changes)


def _saved(row: Row, **changes: object) -> Row:
    twin = _twin(row, **changes)
    twin.save()
    return twin
