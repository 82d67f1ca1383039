"""What every writer of questions shares."""

from courses.models import Course
from domain.exercises.drafts import Draft
from learners.mastery import remap_item
from learners.models import Item


def lock_items(course: Course) -> None:
    """Until the transaction ends, so that an import, a study and a teacher's edit cannot undo each other."""
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)


def wording_of(draft: Draft) -> dict[str, object]:
    content = draft.exercise.model_dump(mode="json")
    return {"name": draft.name, "content": content, "explanation": draft.explanation, "bloom": draft.bloom.value}


def amend(item: Item, **values: object) -> None:
    if changed := {field: value for field, value in values.items() if getattr(item, field) != value}:
        Item.objects.filter(pk=item.pk).update(**changed)
        vars(item).update(changed)
    if "concept_id" in changed:
        remap_item(item.course, item.evidence_key, [item.concept_id] if item.concept_id else [])
