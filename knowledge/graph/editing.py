"""A teacher's changes to the graph. Each survives every rebuild, or raises `EditRefused` and changes nothing."""

from django.db.models import Q
from django.utils.translation import gettext as _

from courses.models import Course
from domain.concepts import Relation
from domain.text import fold
from domain.vocabulary import Language
from knowledge.graph.building import changing
from knowledge.graph.candidates import LONGEST_NAME
from knowledge.graph.order import LearningOrder
from knowledge.graph.phrases import Matcher, key_of, parse, sentences_of
from knowledge.models import Concept, Edge, Mention, Origin, Passage


class EditRefused(ValueError):
    """The message tells the teacher why."""


def add_concept(course: Course, name: str) -> Concept:
    """A core topic, tied to the passages that name it. If the graph already has it, that one is promoted."""
    name, language = " ".join(name.split()), Language(course.language)
    key = _checked_key(name, language)
    passages = _passages_naming(course, key)
    with changing(course.pk):
        concept = _called(course, key) or Concept(course=course, key=key, name=name, language=language)
        passages = list(Passage.objects.filter(pk__in=passages[:500]).order_by("pk").values_list("pk", flat=True))
        concept.origin, concept.core, concept.hidden = Origin.TEACHER, True, False
        concept.merged_into = None
        concept.introduction_id = concept.introduction_id or next(iter(passages), None)
        concept.save()
        Mention.objects.bulk_create([Mention(concept=concept, passage_id=pk) for pk in passages], ignore_conflicts=True)
    return concept


def rename_concept(concept: Concept, name: str) -> None:
    """The material's name for it goes on matching, beside the new one."""
    name = " ".join(name.split())
    key = _checked_key(name, Language(concept.language))
    with changing(concept.course_id):
        if (other := _called(concept.course, key)) and other != concept and other.introduction_id and not other.hidden:
            raise EditRefused(_("The course already has “%(name)s”. Merge the two instead.") % {"name": other.name})
        Concept.objects.filter(pk=concept.pk).update(name=name, renamed=True, embedder_name="")
    concept.refresh_from_db()


def hide_concept(concept: Concept, *, hidden: bool = True) -> None:
    """Showing a merged concept again parts it from the other at the next build."""
    with changing(concept.course_id):
        Concept.objects.filter(pk=concept.pk).update(hidden=hidden, **({} if hidden else {"merged_into": None}))
    concept.refresh_from_db()


def merge_concept(concept: Concept, into: Concept) -> None:
    """`into` takes its names, passages and links, and it is hidden."""
    with changing(concept.course_id):
        concept.refresh_from_db()
        into.refresh_from_db()
        if concept.course_id != into.course_id or concept == into or into.hidden:
            raise EditRefused(_("Choose another concept of this course."))
        Concept.objects.filter(Q(pk=concept.pk) | Q(merged_into=concept)).update(hidden=True, merged_into=into)
        into.aliases, into.renamed = [*into.aliases, concept.name, *concept.aliases], True
        into.introduction_id = into.introduction_id or concept.introduction_id
        into.save()
        concept.mentions.exclude(passage__in=into.mentions.values("passage")).update(concept=into)
        for edge in Edge.objects.filter(Q(source=concept) | Q(target=concept)).order_by("pk"):
            _move(edge, concept, into)
    concept.refresh_from_db()


def _move(edge: Edge, concept: Concept, into: Concept) -> None:
    """A link that `into` already has stays. One that would close a circle is dropped, unless a teacher made it."""
    edge.delete()
    pair = edge.source, edge.target = [into if end == concept else end for end in (edge.source, edge.target)]
    if edge.source == edge.target or Edge.objects.filter(source__in=pair, target__in=pair).exists():
        return
    try:
        if not edge.removed:
            _refuse_a_cycle(edge.source, Relation(edge.relation), edge.target)
    except EditRefused:
        if edge.origin == Origin.TEACHER:
            raise
    else:
        edge.save()


def set_edge(source: Concept, relation: Relation, target: Concept, reason: str = "") -> Edge:
    """Link two concepts, in place of whatever linked them."""
    if source.course_id != target.course_id or source == target:
        raise EditRefused(_("A link needs two different concepts of one course."))
    with changing(source.course_id):
        _refuse_a_cycle(source, relation, target)
        return _replace(source, relation, target, evidence=reason)


def retype_edge(edge: Edge, relation: Relation, reason: str = "") -> Edge:
    return set_edge(edge.source, relation, edge.target, reason)


def reverse_edge(edge: Edge, reason: str = "") -> Edge:
    return set_edge(edge.target, Relation(edge.relation), edge.source, reason)


def remove_edge(edge: Edge) -> None:
    with changing(edge.course_id):
        _replace(edge.source, Relation(edge.relation), edge.target, removed=True)


def _replace(
    source: Concept, relation: Relation, target: Concept, *, evidence: str = "", removed: bool = False
) -> Edge:
    pair = [source, target]
    edge = Edge.objects.filter(source__in=pair, target__in=pair).first() or Edge(course_id=source.course_id)
    edge.source, edge.relation, edge.target = source, relation, target
    # A passage would take the edge with it when its document is replaced.
    edge.origin, edge.passage, edge.evidence, edge.removed = Origin.TEACHER, None, evidence, removed
    edge.save()
    return edge


def _refuse_a_cycle(source: Concept, relation: Relation, target: Concept) -> None:
    pair = [source, target]
    others = Edge.objects.filter(course_id=source.course_id, removed=False).exclude(source__in=pair, target__in=pair)
    order = LearningOrder[int](others.values_list("source", "relation", "target"))
    if chain := order.add(source.pk, relation, target.pk):
        concepts = Concept.objects.in_bulk(chain)
        names = " → ".join(concepts[pk].name for pk in chain)
        circle = _("That would make a circle, since these are already learnt in this order: %(names)s.")
        raise EditRefused(circle % {"names": names})


def _checked_key(name: str, language: Language) -> str:
    key = key_of(name[: LONGEST_NAME + 1], language)
    if not key or not name.isprintable() or max(len(name), len(key)) > LONGEST_NAME:
        raise EditRefused(
            _("A concept's name needs a word, and may have %(most)d characters.") % {"most": LONGEST_NAME}
        )
    return key


def _called(course: Course, key: str) -> Concept | None:
    renamed = (row for row in course.concepts.filter(renamed=True) if key_of(row.name, Language(row.language)) == key)
    return next(renamed, None) or course.concepts.filter(key=key).first()


def _passages_naming(course: Course, key: str) -> list[int]:
    """Enough to show a new concept at once. The next build finds its definitions and edges."""
    matcher, sample = Matcher({key: True}), max(key.split(), key=len)[:-1]
    rows = Passage.objects.filter(document__course=course).values_list("pk", "text", "headings", "document__language")
    found = []
    for pk, text, headings, language in rows.order_by("pk"):
        heading = "".join(headings[-1:])
        if sample in fold(f"{heading} {text}"):
            sentences = [parse(heading, Language(language)), *sentences_of(text, Language(language))]
            found += [pk] if any(any(matcher.every(sentence)) for sentence in sentences) else []
    return found
