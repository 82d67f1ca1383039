"""Where one student stands: what they may practise right now, and how it has gone so far."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import chain, islice, pairwise
from pathlib import PurePath

from django.utils import timezone
from rapidfuzz.distance import OSA

from courses.access import clearance_of
from courses.models import Enrolment
from domain.practice import Named, Scope
from domain.scaffolding import Scaffold, scaffold_for
from domain.text import words
from domain.units import unit_of
from domain.vocabulary import Language
from knowledge.graph import VisibleConcept, explore, visible_concepts
from knowledge.models import Passage
from knowledge.outline import natural_order
from knowledge.terms import terms_of
from learners.items import Item, usable_items
from learners.mastery import Standing, standings
from learners.models import PosedExercise
from learners.practice.spacing import Review, Try, review_after

QUESTIONS_REMEMBERED = 2000
SITTING = timedelta(hours=1)
SHORTEST_MISSPELT = 4  # letters


@dataclass(frozen=True)
class Place:
    order: tuple[int, str, int]
    unit: int | None


class Outlook:
    """Each part is read once, when it is first needed, and through the access gate."""

    def __init__(self, enrolment: Enrolment) -> None:
        self.enrolment = enrolment
        self.clearance = clearance_of(enrolment)

    @cached_property
    def concepts(self) -> dict[int, VisibleConcept]:
        return {concept.id: concept for concept in visible_concepts(self.clearance)}

    @cached_property
    def items(self) -> list[Item]:
        return usable_items(self.clearance)

    @cached_property
    def practicable(self) -> set[int]:
        return {item.concept_id for item in self.items if item.concept_id}

    @cached_property
    def standings(self) -> dict[int, Standing]:
        return standings(self.enrolment.pk)

    @cached_property
    def past(self) -> list[PosedExercise]:
        """The latest first."""
        posed = self.enrolment.exercises.defer("question", "response")
        return list(posed.order_by("-posed_at")[:QUESTIONS_REMEMBERED])

    @cached_property
    def questions_ago(self) -> dict[str, int]:
        """By item, for those of this sitting. The one just seen has 0."""
        since = timezone.now() - SITTING
        return {posed.item: ago for ago, posed in reversed(list(enumerate(self.past))) if posed.posed_at > since}

    @cached_property
    def reviews(self) -> dict[str, Review]:
        """By item, for those that have been answered."""
        tries = defaultdict(list)
        for posed in reversed(self.past):
            if posed.state == PosedExercise.State.ANSWERED and posed.closed_at:
                tries[posed.item].append(Try(posed.closed_at, posed.correct, posed.aided))
        return {item: review for item, each in tries.items() if (review := review_after(each))}

    @cached_property
    def due(self) -> set[int | None]:
        """The concepts with a question that is due for review."""
        now, reviews = timezone.now(), self.reviews
        return {i.concept_id for i in self.items if i.evidence_key in reviews and reviews[i.evidence_key].due_at <= now}

    @cached_property
    def in_course_order(self) -> list[VisibleConcept]:
        placed = [concept for concept in self.concepts.values() if concept.introduction in self._places]
        return sorted(placed, key=lambda concept: self._places[concept.introduction].order)

    def named(self, concept_id: int | None) -> Named | None:
        concept = self.concepts.get(concept_id or 0)
        return Named(id=concept.id, name=concept.name) if concept else None

    def concepts_called(self, subject: str, language: Language) -> list[int]:
        """By their names or, failing that, the most central one whose name has these words: "break-even"."""
        if not subject:
            return []
        named, terms = explore(self.clearance, subject, language, None, "").concepts, terms_of(subject, language)
        fuller = (pk for pk, concept in self.concepts.items() if terms and terms <= terms_of(concept.name, language))
        misspelt = (pk for pk, concept in self.concepts.items() if _nearly_names(subject, concept.name))
        return named or list(islice(chain(fuller, misspelt), 1))

    def is_course_talk(self, text: str, language: Language) -> bool:
        """Whether it shares a term with the concepts or the questions. A sign or a keyword has no terms, and passes."""
        terms = terms_of(text, language)
        names = (concept.name for concept in self.concepts.values())
        exercises = (item.exercise for item in self.items)
        questions = (
            " ".join([each.stem, *(option.text for option in each.options), *(key.value for key in each.answers)])
            for each in exercises
        )
        return not terms or any(terms & terms_of(known, language) for known in chain(names, questions))

    def mastery(self, concept_id: int | None) -> float | None:
        standing = self.standings.get(concept_id or 0)
        return standing.probability if standing else None

    def scaffold(self, concept_id: int | None) -> Scaffold:
        if (standing := self.standings.get(concept_id or 0)) is None:
            return Scaffold.DIRECT
        mastery = standing.probability if standing.is_established else None
        return scaffold_for(mastery, failures=standing.failures_in_a_row)

    def item_of(self, posed: PosedExercise) -> Item | None:
        """None once it has been withdrawn, or closed to this student."""
        return next((item for item in self.items if item.evidence_key == posed.item), None)

    def items_in(self, scope: Scope) -> list[Item]:
        if scope.concepts and not scope.passages and "items" not in vars(self):  # as after every lesson
            return usable_items(self.clearance, scope.concepts)
        return [item for item in self.items if scope.holds(item.concept_id, item.passage_id)]

    def has_more_in(self, scope: Scope) -> bool:
        """Whether a question is left that was not just seen, and is new, due or still to be got right."""
        keys, now = (item.evidence_key for item in self.items_in(scope)), timezone.now()
        reviews = (self.reviews.get(key) for key in keys if self.questions_ago.get(key) != 0)
        return any(review is None or review.is_mistake or review.due_at <= now for review in reviews)

    def scope_of_unit(self, unit: int) -> Scope | None:
        return self.scope_of_passages([passage for passage, place in self._places.items() if place.unit == unit])

    def scope_of_passages(self, passages: list[int]) -> Scope | None:
        introduced = [concept.id for concept in self.concepts.values() if concept.introduction in passages]
        return Scope(concepts=tuple(introduced), passages=tuple(passages)) if passages else None

    @cached_property
    def _places(self) -> dict[int, Place]:
        """Of the passages that introduce a concept or bear on an item."""
        wanted = {concept.introduction for concept in self.concepts.values()}
        wanted |= {item.passage_id for item in self.items if item.passage_id}
        fields = (f"document__{field}" for field in ("position", "key", "unit", "title", "name"))
        rows = Passage.objects.filter(pk__in=wanted).values_list("pk", "position", *fields)
        return {
            pk: Place(
                (document, natural_order(key), position),
                unit_of(title, name, PurePath(key).parent.name) if unit is None else unit,
            )
            for pk, position, document, key, unit, title, name in rows
        }


def _nearly_names(subject: str, name: str) -> bool:
    """Whether each word of the subject is one of the name's, or two of them run together, but for one letter."""
    said, own = words(subject), words(name)
    own += [first + second for first, second in pairwise(own)]
    return bool(said) and all(
        any(OSA.distance(word, other) <= (len(word) >= SHORTEST_MISSPELT) for other in own) for word in said
    )
