"""Asking a chat model for questions, one passage at a time."""

from collections import Counter, defaultdict
from itertools import chain, zip_longest

from django.db import transaction

from courses.models import Course
from domain.exercises.drafts import PassageWriter
from inference.errors import ContentFiltered, EmptyAnswer, MalformedAnswer
from knowledge.graph.building import Checkpoint
from knowledge.graph.loading import digest_of, load_texts
from knowledge.graph.material import Text
from knowledge.models import Mention, Passage
from learners.items.checking import checked
from learners.items.mapping import concept_in
from learners.items.storing import lock_items, wording_of
from learners.models import Item

_SHORTEST_PASSAGE = 20  # words
_MOST_FROM_A_PASSAGE = 3
_ENOUGH = 12  # for one concept


def commission_items(course: Course, write: PassageWriter, budget: int, checkpoint: Checkpoint = lambda: None) -> int:
    """Returns the calls made. Raises `ModelError`, and keeps what was written until then."""
    texts = _unasked(course)[: max(budget, 0)]
    for text in texts:
        checkpoint()
        try:
            proposed = write(text.text, text.language)[:_MOST_FROM_A_PASSAGE]
        except (ContentFiltered, EmptyAnswer, MalformedAnswer):
            proposed = []  # the same text would fail again, and hold up all the others
        drafts = filter(None, (checked(question, text.text, text.language) for question in proposed))
        digest = digest_of(text.text)
        with transaction.atomic():
            checkpoint()
            lock_items(course)
            if Passage.objects.filter(pk=text.id).exists() and course.quizzed_texts.get_or_create(digest=digest)[1]:
                for stem, draft in {draft.exercise.stem: draft for draft in drafts}.items():
                    item = Item(
                        course=course,
                        source=Item.Source.MODEL,
                        fingerprint=digest_of(f"{digest}\n{stem}"),
                        language=text.language.value,
                        passage_id=text.id,
                        own_digest=digest,
                        made_from={digest: text.id},
                        **wording_of(draft),
                    )
                    item.concept_id = concept_in(text.id, item)
                    item.save()
    return len(texts)


def _unasked(course: Course) -> list[Text]:
    """The core concepts take turns, those with the fewest questions first. What students see comes before the rest."""
    texts = {text.id: text for text in load_texts(course) if text.on_subject and not text.term}
    written = Counter(course.items.filter(source=Item.Source.MODEL, retired=False).values_list("concept", flat=True))
    asked = set(course.quizzed_texts.values_list("digest", flat=True))
    mentions = Mention.objects.filter(concept__course=course, concept__core=True, concept__hidden=False)
    by_concept = defaultdict(list)
    for concept, passage in mentions.order_by("-concept__centrality", "-defines", "passage").values_list(
        "concept", "passage"
    ):
        text = texts.get(passage)
        if text and len(text.text.split()) >= _SHORTEST_PASSAGE and digest_of(text.text) not in asked:
            by_concept[concept].append(text)
    queues = [by_concept[each] for each in sorted(by_concept, key=written.__getitem__) if written[each] < _ENOUGH]
    in_turn = sorted(filter(None, chain.from_iterable(zip_longest(*queues))), key=lambda text: text.closed)
    distinct: dict[str, Text] = {}
    for text in in_turn:
        distinct.setdefault(text.text, text)
    return list(distinct.values())
