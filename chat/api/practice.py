"""The practice parts of a request and of a turn."""

import json
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from chat.api.fields import TextField
from chat.rendering import render_reply
from domain.practice import Card, GivenAnswer, Line, OfferKind, Wish
from learners.models import PosedExercise

MOST_OPTIONS = 100


class GivenAnswerSerializer(serializers.Serializer[GivenAnswer]):
    """To an exercise: exactly one of `options`, `text`, `pairs` and `skip`."""

    exercise = serializers.UUIDField()
    options = serializers.ListField(child=TextField(max_length=64), required=False, max_length=MOST_OPTIONS)
    text = TextField(required=False, allow_blank=True, max_length=1000)
    pairs = serializers.DictField(child=TextField(max_length=64), required=False, help_text="Prompt id: option id.")
    skip = serializers.BooleanField(required=False)

    def validate(self, attrs: dict[str, Any]) -> GivenAnswer:
        if sum(bool(value) for name, value in attrs.items() if name != "exercise") != 1:
            raise serializers.ValidationError(_("Send exactly one of “options”, “text”, “pairs” and “skip”."))
        return GivenAnswer(**attrs)


class PractiseSerializer(serializers.Serializer[Wish]):
    concept = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=2**63 - 1)

    def validate(self, attrs: dict[str, Any]) -> Wish:
        return Wish(**attrs)


class NamedConceptSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class LineSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    html = serializers.CharField()


class ExerciseSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    kind = serializers.CharField(help_text="`choice`, `true_false`, `short`, `numerical` or `matching`.")
    concept = NamedConceptSerializer(allow_null=True, help_text="Also null where its name is the answer.")
    stem_html = serializers.CharField()
    options = LineSerializer(many=True)
    prompts = LineSerializer(many=True)
    multiple = serializers.BooleanField()
    hint_html = serializers.CharField()
    state = serializers.ChoiceField(PosedExercise.State.choices)
    chosen = serializers.JSONField(allow_null=True, help_text="The student's answer: `options`, `text` and `pairs`.")


class ResultSerializer(serializers.Serializer[Any]):
    exercise = serializers.UUIDField()
    correct = serializers.BooleanField()
    score = serializers.FloatField()
    concept = NamedConceptSerializer(allow_null=True)
    mastery_before = serializers.FloatField(allow_null=True)
    mastery = serializers.FloatField(allow_null=True)


class OfferSerializer(serializers.Serializer[Any]):
    concept = NamedConceptSerializer(allow_null=True)
    kind = serializers.ChoiceField([kind.value for kind in OfferKind])


def describe_exercise(card: Card, posed: PosedExercise) -> Any:
    return ExerciseSerializer(
        {
            **vars(card),
            "id": posed.pk,
            "stem_html": render_reply(card.stem),
            "options": [_describe_line(line) for line in card.options],
            "prompts": [_describe_line(line) for line in card.prompts],
            "hint_html": render_reply(card.hint),
            "state": posed.current_state,
            "chosen": json.loads(posed.response or "null"),
        }
    ).data


def _describe_line(line: Line) -> dict[str, str]:
    html = render_reply(line.text).strip()
    if html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1:  # so that it fits in a label
        html = html.removeprefix("<p>").removesuffix("</p>")
    return {"id": line.id, "label": line.label, "html": html}
