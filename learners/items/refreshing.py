"""Keeping the questions that were made from the material in step with it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from courses.models import Course
from domain.exercises.drafts import DefinitionWriter
from knowledge.graph.building import Checkpoint
from knowledge.graph.loading import digest_of, load_texts
from knowledge.graph.material import Text
from knowledge.models import Passage
from learners.items.definitions import find_definitions, with_rivals
from learners.items.storing import amend, lock_items, wording_of
from learners.models import Item


def refresh_items(course: Course, write: DefinitionWriter, checkpoint: Checkpoint = lambda: None) -> None:
    """Write questions from the definitions, follow passages that were indexed anew, and retire what has lost one."""
    texts = load_texts(course)
    drafted = _from_definitions(course, texts, write)
    with transaction.atomic():
        checkpoint()
        lock_items(course)
        existing = set(Passage.objects.filter(document__course=course).values_list("pk", flat=True))
        copies = defaultdict(list)
        for text in sorted(texts, key=lambda text: text.closed):
            if text.id in existing:
                copies[digest_of(text.text)].append(text.id)
        drafted = {key: item for key, item in drafted.items() if existing.issuperset(item.made_from.values())}
        for item in course.items.exclude(source=Item.Source.BANK):
            _refresh(item, drafted.pop(item.fingerprint, None), copies)
        Item.objects.bulk_create(drafted.values(), batch_size=200)


def _from_definitions(course: Course, texts: Sequence[Text], write: DefinitionWriter) -> dict[str, Item]:
    digests = {text.id: digest_of(text.text) for text in texts}
    items = {}
    for defined, rivals in with_rivals(find_definitions(course, texts)):
        own = defined.definition
        for draft in write(own, rivals):
            term = defined.concept.key if defined.concept else own.term
            fingerprint = digest_of(f"{draft.name}\n{term}\n{own.meaning}")
            items[fingerprint] = Item(
                course=course,
                source=Item.Source.DEFINITION,
                fingerprint=fingerprint,
                language=own.language.value,
                concept=defined.concept,
                passage_id=own.passage_id,
                own_digest=digests[own.passage_id],
                made_from={digests[each.passage_id]: each.passage_id for each in (own, *draft.rivals)},
                **wording_of(draft) | {"name": f"{own.term}: {draft.name}"},
            )
    return items


def _refresh(item: Item, draft: Item | None, copies: dict[str, list[int]]) -> None:
    is_intact = all(copies[digest] for digest in item.made_from)
    is_vouched_for = item.edited or item.state == Item.State.APPROVED
    if draft and not item.concept_chosen:
        amend(item, concept_id=draft.concept_id)
    if draft and not item.edited and not (is_vouched_for and is_intact):
        fields = ("name", "content", "explanation", "passage_id", "own_digest", "made_from")
        amend(item, retired=False, **{field: getattr(draft, field) for field in fields})
    elif is_intact and (is_vouched_for or item.source == Item.Source.MODEL):
        made_from = {digest: pk if pk in copies[digest] else copies[digest][0] for digest, pk in item.made_from.items()}
        amend(item, retired=False, made_from=made_from, passage_id=made_from[item.own_digest])
    else:
        amend(item, retired=True)
