"""Telling what a message is about from the words of greeting and asking around it."""

import re
from dataclasses import dataclass

from domain.vocabulary import Language
from knowledge.terms import STOP_WORDS, words

_MAX_CHARACTERS = 4000
_LONGEST_NAME = 4

_ASKING = {
    Language.ENGLISH: """
        hi hello hey thanks thank thx please pls plz sorry ok okay tutor professor kindly appreciate
        could would might shall im ive whats hows cant want wanted like need wondering question
        explain tell describe define give show get walk remind help understand know example examples
        meaning means meant definition briefly simply exactly really totally still also many much following
        confused stuck lost struggling today tonight tomorrow something someone anyone vs versus u think
    """,
    Language.SPANISH: """
        hola buenas gracias favor porfa porfavor perdon disculpa oye profe profesor profesora tutor antemano
        puedes podrias puede podria puedo quiero quisiera gustaria necesito duda pregunta creo q
        explica explicame explicar explicarme explicas explique dime decir decirme describe describa define defina
        dame darme muestrame ayuda ayudas ayudame ayudar ayudarme entiendo entender saber ejemplo ejemplos
        significa significado definicion sirve sirven hace hacen hago hacer sale brevemente exactamente
        cuales cuanto cuanta cuantos cuantas muchas siguiente siguientes
        confundido confundida perdido atascado atascada hoy manana alguien vs
    """,
}
_FILLER = {language: STOP_WORDS[language] | set(_ASKING[language].split()) for language in Language}
# These hold words that are a subject elsewhere: a cash advance, a parity bit, the mean of a sample.
_ASKING_PHRASE = re.compile(
    r"\b(?:in advance|a bit|a lot|quick question|good (?:morning|afternoon|evening)|in simple (?:terms|words)"
    r"|buenos dias|buenas (?:tardes|noches)|(?:muy|entiendo) bien|estoy (?:muy )?perdida|quiere decir|(?:que|q) dice"
    r"|en que consisten?)\b"
)
_WHAT_DOES_IT_MEAN = re.compile(r"\b(what do(?:es)? (?:\w+ ){1,6}?)(?<!the )mean\b")
_NOT_A_DEFINITION = re.compile(r"\b(?:how|why|when|where|examples?|como|por que|cuando|donde|ejemplos?)\b")
_DEFINING = re.compile(r"\b(?:what (?:is|are)|whats|define|que (?:es|son|significa)|defina)\b")
# "The break-even formula" is an aspect of the break-even point, not another thing's name.
_ASPECT = re.compile(
    r"\b(?:formulas?|equations?|calculation|purpose|point of|role|goal|importance|(?:dis)?advantages?|benefits?|types?"
    r"|kinds?|steps|use|concept|idea|method|process|rule|syntax|main|difference|ecuacion|calculo|proposito|objetivo"
    r"|importancia|(?:des)?ventajas?|tipos?|pasos|uso|concepto|metodo|proceso|regla|sintaxis|diferencia)\b"
)
_JOINERS = {"of", "de", "del"}


@dataclass(frozen=True)
class Subject:
    words: list[str]
    wants_definition: bool
    is_a_name: bool  # of one thing, such as "margin of safety", and nothing else is asked
    is_a_term: bool  # such a name, and asked for as one: "what is a margin of safety?"


def subject_of(text: str, languages: set[Language]) -> Subject:
    plain = _WHAT_DOES_IT_MEAN.sub(r"\1", _ASKING_PHRASE.sub("", " ".join(words(text[:_MAX_CHARACTERS]))))
    found = [word for word in plain.split() if word not in _JOINERS]
    places = [place for place, word in enumerate(found) if not any(word in _FILLER[key] for key in languages)]
    wants_definition = not _NOT_A_DEFINITION.search(plain)
    is_a_name = wants_definition and 0 < len(places) <= _LONGEST_NAME and places[-1] - places[0] < len(places)
    is_a_term = is_a_name and bool(_DEFINING.search(plain)) and not _ASPECT.search(plain)
    return Subject([found[place] for place in places], wants_definition, is_a_name, is_a_term)
