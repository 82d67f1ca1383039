"""Which concepts an outside activity bears on: by a teacher's map, else the statement's word, else its name."""

from collections.abc import Sequence
from functools import cached_property

from django.db import transaction

from courses.models import Course
from domain.vocabulary import Language
from knowledge.graph.building import in_material
from knowledge.graph.phrases import Matcher, key_of, parse
from knowledge.models import Concept
from knowledge.readers.source import one_line
from learners.mastery import remap_item
from learners.models.xapi import XapiActivity
from learners.xapi.statements import Statement

LONGEST_NAME, NAMES_READ = 200, 4


class UnknownConcept(Exception):
    """The message tells the sender which."""


def item_of(iri: str) -> str:
    return f"xapi:{iri}"


def lock_intake(course: Course) -> None:
    """One batch or one change of the map at a time, so that neither a voiding nor a new map misses a statement."""
    list(course.xapi_credentials.select_for_update().order_by("pk").values_list("pk"))


@transaction.atomic
def map_activity(activity: XapiActivity, concept_ids: Sequence[int]) -> None:
    """A teacher's choice. It applies to earlier results too, and with no concepts the activity bears on none."""
    lock_intake(activity.course)
    activity.by_teacher = True
    activity.save()
    _remap(activity, concept_ids)


def _remap(activity: XapiActivity, concept_ids: Sequence[int]) -> None:
    activity.concepts.set(concept_ids)
    remap_item(activity.course, item_of(activity.iri), concept_ids)


class ActivityMap:
    """For one batch, under `lock_intake`."""

    def __init__(self, course: Course) -> None:
        self._course = course

    def concepts_of(self, statement: Statement) -> list[int]:
        names = [one_line(name[:LONGEST_NAME])[:LONGEST_NAME] for name in statement.activity_names[:NAMES_READ]]
        activity, _ = self._course.xapi_activities.get_or_create(
            iri=statement.object.id, defaults={"name": next(iter(names), "")}
        )
        mapped = list(activity.concepts.values_list("pk", flat=True))
        if activity.by_teacher:
            return mapped
        stated = [self._called(name) for name in statement.named_concepts]
        if not mapped and (mapped := stated or self._named_in(names)):
            _remap(activity, mapped)
        return stated or mapped

    def _called(self, name: str | int) -> int:
        found = [concept.pk for concept in self._concepts if concept.pk == name]
        if isinstance(name, str):
            found = [self._by_key[key].pk for language in Language if (key := key_of(name, language)) in self._by_key]
        if not found:
            raise UnknownConcept(f"The course has no concept {name!r}.")
        return found[0]

    def _named_in(self, names: list[str]) -> list[int]:
        """The main topics that the names mention, or failing that the minor terms; of those, the most specific."""
        matcher = Matcher({key: concept for key, concept in self._by_key.items() if concept.pk in self._taught})
        ranks = [
            (concept.pk, (concept.core, end - start))
            for name in names
            for language in {Language(concept.language) for concept in self._concepts}
            for concept, start, end in matcher.longest(parse(name, language))
        ]
        best = max((rank for _, rank in ranks), default=None)
        return sorted({pk for pk, rank in ranks if rank == best})

    @cached_property
    def _concepts(self) -> list[Concept]:
        return list(self._course.concepts.defer("vector"))

    @cached_property
    def _taught(self) -> set[int]:
        return set(in_material(self._course.concepts.filter(hidden=False)).values_list("pk", flat=True))

    @cached_property
    def _by_key(self) -> dict[str, Concept]:
        """Where two share a name, the one that is still taught."""
        return {
            key: concept
            for concept in sorted(self._concepts, key=lambda concept: concept.pk in self._taught)
            for key in (
                concept.key,
                *(key_of(name, Language(concept.language)) for name in [concept.name, *concept.aliases]),
            )
            if key
        }
