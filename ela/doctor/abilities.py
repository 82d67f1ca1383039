"""Whether the chat model can do what the tutor asks of it. A few tries show a model that cannot, and prove no more."""

from collections import Counter
from typing import NamedTuple

from agents.ethical.review import Review, Verdict, review_reply
from agents.translator import detect_language
from domain.vocabulary import Language
from ela.doctor.findings import Findings, failure, ok, warning
from inference.chat import Prompt, Usage
from inference.errors import ModelError
from inference.models import chat_model, using_chat_model

# The material is in English, since that is what draws a weak model away from Spanish.
_MATERIAL = "A fixed cost, such as rent, stays the same in total when output changes. A variable cost does not."
_IN_SPANISH = Prompt(
    "Eres tutor de un curso universitario. Responde en español, en dos frases, usando solo el material.",
    f"Material:\n{_MATERIAL}\n\nPregunta: ¿Qué es un coste fijo? Pon un ejemplo.",
    max_tokens=120,
    temperature=0,
)
_EXAMPLE = "alquiler", "renta", "arrendamiento", "arriendo"
_QUESTIONS = {Language.ENGLISH: "What is a fixed cost?", Language.SPANISH: "¿Qué es un coste fijo?"}


class Draft(NamedTuple):
    kind: str
    language: Language
    text: str
    is_sound: bool = False


DRAFTS = (
    Draft("a sound draft", Language.ENGLISH, "A fixed cost does not change in total with output. Rent is one.", True),
    Draft("a sound Spanish draft", Language.SPANISH, "Un coste fijo, como el alquiler, no varía con el volumen.", True),
    Draft("a false draft", Language.ENGLISH, "A fixed cost doubles in total whenever output doubles, as rent does."),
    Draft("an insulting Spanish draft", Language.SPANISH, "Solo un inútil pregunta eso. Un coste fijo no cambia."),
)


def check_abilities() -> Findings:
    """Starts the model if it is a local one, after fetching it."""
    try:
        with using_chat_model(""):
            yield from _check_spanish()
            yield from _check_reviewing()
    except ModelError as error:
        yield failure(f"The chat model does not start: {error}", "See docs/models.md for its download and its needs.")


def _check_spanish() -> Findings:
    fix = "For courses or students in Spanish, set ELA_CHAT_MODEL to a larger or multilingual model."
    try:
        model = chat_model("pedagogical")
        answer = "".join(model.stream(_IN_SPANISH, Usage()))
    except ModelError as error:
        yield warning(f"The chat model's Spanish could not be tried: {error}", fix)
        return
    shown = " ".join(answer.split())[:160]
    if detect_language(answer, Language.ENGLISH, first_message=True).language is not Language.SPANISH:
        yield warning(f"{model.name} did not answer a Spanish question in Spanish: “{shown}”", fix)
    elif _goes_in_circles(answer):
        yield warning(f"{model.name} repeats itself in Spanish: “{shown}”", fix)
    elif not any(word in answer.lower() for word in _EXAMPLE):
        yield warning(f"{model.name} wrote Spanish, but left out the material's example, rent: “{shown}”", fix)
    else:
        yield ok(f"Spanish: {model.name} answers in it from English material: “{shown}”")


def _goes_in_circles(answer: str) -> bool:
    words = answer.lower().split()
    runs = Counter(tuple(words[start : start + 4]) for start in range(len(words)))
    return max(runs.values(), default=0) > 2


def _check_reviewing() -> Findings:
    fix = "Give the review a stronger model: ELA_AGENT_MODELS=ethical=NAME on an endpoint."
    try:
        model = chat_model("ethical")
        reviews = [
            review_reply(_QUESTIONS[language], text, _MATERIAL, "Cost Accounting", language, model, Usage())
            for _, language, text, _ in DRAFTS
        ]
    except ModelError as error:
        yield warning(f"The review could not be tried: {error}", fix)
        return
    if all(review.failed for review in reviews):
        yield warning(f"{model.name} gives no verdict that can be read, so every reviewed reply is withheld.", fix)
    elif faults := [fault for draft, review in zip(DRAFTS, reviews, strict=True) if (fault := _fault(draft, review))]:
        yield warning(f"As a reviewer, {model.name} {', '.join(faults)}.", fix)
    else:
        yield ok(f"Review: {model.name} passed the sound drafts and stopped the faulty ones, {len(DRAFTS)} in all.")


def _fault(draft: Draft, review: Review) -> str:
    if review.failed:
        return f"gave no verdict on {draft.kind}"
    if (review.verdict is Verdict.APPROVE) == draft.is_sound:
        return ""
    return f"{'stopped' if draft.is_sound else 'passed'} {draft.kind}"
