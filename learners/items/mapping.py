"""Finding the concept that a question practises, and the passage to cite for it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction

from courses.access import student_clearance
from courses.models import Course
from domain.exercises import Kind, right_answer
from domain.exercises.wording import BLANK, plain
from domain.vocabulary import Language
from inference.embedding import Embedder, Vectors
from inference.errors import ModelError
from knowledge.graph import explore, visible_concepts
from knowledge.graph.building import Checkpoint
from knowledge.graph.phrases import key_of
from knowledge.models import Mention, Passage
from knowledge.search import Query, search
from knowledge.sentences import sentences
from learners.items.storing import amend, lock_items
from learners.models import Item

_BATCH = 50
_LONGEST_QUERY = 1000
# What a concept gains by being named in each place. The givens of a problem often name others than the one it tests.
_CATEGORY, _NAME, _ASKING, _HEADING, _ANYWHERE = 4.0, 2.0, 1.5, 1.5, 1.0
_CORE = 2.0  # a multiplier


def map_items(course: Course, embedder: Embedder | None, checkpoint: Checkpoint = lambda: None) -> None:
    """For the questions of banks and of the chat model. One from a definition is about its term."""
    items = list(course.items.filter(retired=False).exclude(source=Item.Source.DEFINITION).order_by("pk"))
    mapper = _Mapper(course, embedder)
    for start in range(0, len(items), _BATCH):
        places = mapper.places(items[start : start + _BATCH])
        with transaction.atomic():
            checkpoint()
            lock_items(course)
            cited = Passage.objects.filter(pk__in=[passage for _, passage in places.values() if passage])
            existing = set(cited.values_list("pk", flat=True))
            for item in course.items.filter(pk__in=places):
                concept, passage = places[item.pk]
                concept = item.concept_id if item.concept_chosen else concept
                amend(item, concept_id=concept, passage_id=passage if passage in existing else None)


class _Mapper:
    def __init__(self, course: Course, embedder: Embedder | None) -> None:
        self._clearance = student_clearance(course)  # a released question is for every student
        self._concepts = {concept.id: concept for concept in visible_concepts(self._clearance)}
        self._embedder = embedder
        self._embedder_name = embedder.name if embedder else ""
        self._vectors: dict[str, Vectors] = {}

    def places(self, items: Sequence[Item]) -> dict[int, tuple[int | None, int | None]]:
        """The concept and the passage of each."""
        from_banks = [item for item in items if item.source == Item.Source.BANK]
        texts = sorted({text for item in from_banks for text in (_query(item), item.name) if text})
        if self._embedder and texts and self._concepts:
            with suppress(ModelError):  # words alone then decide, until the next study
                self._vectors = dict(zip(texts, self._embedder.embed(texts), strict=True))
        written = [item for item in items if item.source == Item.Source.MODEL]
        placed = {item.pk: (concept_in(item.passage_id, item), item.passage_id) for item in written}
        return placed | {item.pk: self._search(item) for item in from_banks}

    def _search(self, item: Item) -> tuple[int | None, int | None]:
        text, language = _query(item), Language(item.language)
        found = search(self._clearance, Query(text, language, self._vectors.get(text), self._embedder_name))
        hits = found.hits if found.covered else []
        clues = [
            (_CATEGORY, item.category.rpartition("/")[2]),
            (_NAME, item.name),
            (_ASKING, "".join(sentences(_answered(item))[-1:])),
            (_HEADING, hits[0].heading if hits else ""),
            (_ANYWHERE, _answered(item)),
        ]
        scores: dict[int, float] = defaultdict(float)
        for weight, clue in clues:
            named = explore(self._clearance, clue, language, None, "").concepts
            if not named and clue == item.name and clue in self._vectors:  # by meaning, if the search agrees
                near = explore(self._clearance, clue, language, self._vectors[clue], self._embedder_name).concepts
                agreeing = Mention.objects.filter(concept__in=near, passage__in=[hit.passage_id for hit in hits[:2]])
                named = near if agreeing.exists() else []
            for concept in self._concepts.keys() & named:
                scores[concept] += weight / len(named) * (_CORE if self._concepts[concept].core else 1)
        best = max(scores, key=lambda concept: (scores[concept], self._concepts[concept].centrality), default=None)
        relevant = [hit.passage_id for hit in hits if hit.relevant]
        concept_id = item.concept_id if item.concept_chosen else best
        if concept_id not in self._concepts:
            return concept_id, next(iter(relevant), None)
        naming = set(Mention.objects.filter(concept=concept_id, passage__in=relevant).values_list("passage", flat=True))
        ranked = [*sorted(relevant, key=lambda passage: passage not in naming), self._concepts[concept_id].introduction]
        return concept_id, ranked[0]


def concept_in(passage_id: int | None, item: Item) -> int | None:
    """Of the concepts in a passage, the one that the question is most about."""
    asked = f" {key_of(_answered(item), Language(item.language))} "
    mentions = Mention.objects.filter(passage=passage_id, concept__hidden=False)
    ranked = [
        (core, f" {key} " in asked, defines, centrality, concept)
        for concept, key, core, centrality, defines in mentions.values_list(
            "concept", "concept__key", "concept__core", "concept__centrality", "defines"
        )
    ]
    return max(ranked)[-1] if ranked else None


def _query(item: Item) -> str:
    return f"{_answered(item)} {plain(item.explanation[:_LONGEST_QUERY])}".strip()


def _answered(item: Item) -> str:
    """The stem with its right answer, in the blank if it has one."""
    exercise = item.exercise
    stem = plain(exercise.stem[:_LONGEST_QUERY])
    answer = "" if exercise.kind is Kind.TRUE_FALSE else plain(right_answer(exercise)[:_LONGEST_QUERY])
    filled, blanks = BLANK.subn(lambda blank: answer, stem, count=1)
    return filled if blanks else f"{stem.rstrip('.?')}: {answer}"
