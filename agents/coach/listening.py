"""The short things that a student says during practice, in either language."""

import re
from enum import StrEnum

from domain.text import words


class Saying(StrEnum):
    YES = "yes"
    NO = "no"
    STOP = "stop"
    ANOTHER = "another"
    HARDER = "harder"
    EASIER = "easier"
    SKIP = "skip"
    HINT = "hint"
    GIVE_UP = "give up"
    WHY = "why"


_LONGEST = 120  # characters
_COURTESY = re.compile(
    r"\b(?:please|pls|plz|thanks|thank you|por favor|porfa|porfis|gracias|sorry|lo siento|hm+|um+"
    r"|lol|lmao|tbh|xd|(?:ha){2,}|(?:ja){2,})\b"
)
_YES = (
    r"(?:yes|yeah|yep|yup|y|sure|ok|okay|alright|of course|why not|go on|go ahead|lets go|lets do it|lets try|ready"
    r"|si|sip|vale|claro|claro que si|dale|venga|va|vamos|bueno|de acuerdo|adelante|por supuesto|listo)"
)
_MAY_I = (
    r"(?:(?:can|could|may) (?:i|you|we) |i (?:need|want|would like) |id like |lets |just |me |puedes |podrias |puedo )*"
    r"(?:give me|show me|tell me|ask me|have|get|try|do|dame|darme|das|dar|dime|decirme|ponme|hazme|muestrame"
    r"|necesito|quiero)? ?"
)
_ONE = (
    r"(?: (?:one|it|this|that|this one|question|this question|exercise|problem|pregunta|ejercicio|esta|esta pregunta))?"
)
_PATTERNS = {
    Saying.YES: rf"{_YES}(?: {_YES}){{0,2}}(?: (?:quiz me|test me|ask me|preguntame))?",
    Saying.NO: r"no|nope|nah|no no",
    Saying.STOP: r"(?:no )?(?:not now|later|maybe later|stop|enough|thats enough|no more(?: questions)?|im done"
    r"|stop the quiz|ahora no|luego|mas tarde|basta|ya basta|ya esta|no mas(?: preguntas)?|paremos|suficiente)",
    Saying.ANOTHER: rf"{_MAY_I}(?:another|one more|(?:the )?next|more questions|keep going|continue|otr[ao](?: mas)?"
    rf"|un[ao] mas|(?:la |el )?siguiente|mas preguntas|sigue|sigamos|continua){_ONE}",
    Saying.HARDER: rf"{_MAY_I}(?:(?:a |something )?(?:harder|tougher|more difficult){_ONE}|too easy"
    rf"|(?:(?:un[ao]?|otr[ao]|algo){_ONE} )?mas dificil|(?:muy|demasiado) facil)",
    Saying.EASIER: rf"{_MAY_I}(?:(?:an? |something )?(?:easier|simpler){_ONE}|too hard|too difficult"
    rf"|(?:(?:un[ao]?|otr[ao]|algo){_ONE} )?mas (?:facil|sencill[ao])|(?:muy|demasiado) dificil)",
    Saying.SKIP: rf"{_MAY_I}(?:i |ill )?(?:skip|pass|paso|pasar|salta(?:r|la|rla|tela)?|omitir|omite){_ONE}",
    Saying.HINT: rf"{_MAY_I}(?:(?:an?|any|another|some|una|otra|alguna) )?(?:little |small )?"
    r"(?:hints?|clues?|help(?: me)?|pistas?|ayuda(?:me)?)",
    Saying.GIVE_UP: r"(?:i )?(?:really |honestly )?(?:(?:dont|do not|cant) (?:know|remember)"
    r"(?: the answer| this one| it)?|dunno|idk|give up|(?:have )?no (?:idea|clue))"
    r"|no (?:lo |la |me la )?se(?: la respuesta)?|nose|(?:no tengo )?ni idea"
    r"|no tengo idea|no (?:me acuerdo|(?:lo )?recuerdo)|me rindo"
    rf"|(?:{_MAY_I}|show |whats |what is |cual es )(?:the|la) (?:right |correct )?"
    r"(?:answer|solution|respuesta|solucion)(?: correcta)?",
    Saying.WHY: rf"(?:but |y |pero )?(?:why(?: not| is that| so)?|how come|por ?que(?: no)?|{_MAY_I}(?:explain{_ONE}"
    r"(?: to me)?|explica(?:r|me|lo|melo|rmelo)?))|why (?:is|was) (?:it|that|this|my answer) (?:wrong|right|correct)"
    r"|por ?que (?:esta|estaba) (?:mal|bien)|(?:thats wrong )?i (?:was|am) right|(?:yo )?tenia razon",
}
_SAYINGS = {saying: re.compile(rf"(?:{_YES} )??(?:{pattern})") for saying, pattern in _PATTERNS.items()}

_ABOUT_PROGRESS = re.compile(
    r"(?:how well do i (?:know|understand)|have i mastered|(?:show |show me |whats |what is )?my mastery"
    r"|que tan bien (?:me )?(?:se|conozco|entiendo|domino)|cuanto (?:se de|domino)"
    r"|(?:cual es )?mi (?:nivel de )?dominio)"
    r"\b(?P<subject>.*)"
    r"|(?:what|which)(?: topics| concepts)? (?:have i (?:already )?mastered|do i know well)(?: so far)?"
    r"|que(?: temas| conceptos)?(?: ya)? (?:domino|he dominado)(?: ya| hasta ahora)?"
)
_PART = re.compile(
    r"\b(?:option|answer|opcion|respuesta) (?P<label>[a-h])\b|\b(?:why not|por que no(?: es)? la) (?P<bare>[a-h])$"
    r"|\b(?:the|this|la|esta) (?:question|pregunta)(?: mean| means| asking)?$"
)
_CLAIM = re.compile(
    r"\b(?:(?:think|guess|say|believe) (?:its|it is)|answer is|(?:creo|diria) (?:que|q) es|respuesta es)\b"
)
_PREPOSITIONS = frozenset(words("on about with in of from over de del sobre con en acerca"))
_NAMES_NOTHING = _PREPOSITIONS.union(
    words("""
    a an the some any few more my me i you we it this that these them what one own to and for so far now all please
    pls thanks can could lets let want like id need give ask make do have got get try quiz test drill grill practice
    practise question questions exercise exercises problem problems exam quick easy hard harder easier short multiple
    choice true false or course class material everything anything something whole topics concepts weak weakest spots
    points areas wrong last time just learned learnt studied covered explained random answers knowledge understanding
    un una unos unas el la los las lo mi mis me que y o para por favor porfa gracias esto eso ello este ese todo toda
    algo mas hazme dame ponme quiero puedes preguntame evaluame examen prueba pregunta preguntas ejercicio ejercicios
    problema problemas practica practicar repaso tipo opcion verdadero falso curso clase materia asignatura tema temas
    puntos debiles falle otra vez visto hemos acabas explicar anterior general nuevo
    """)
)


def saying_in(message: str) -> Saying | None:
    """Only if that is all that the message says."""
    if len(message) > _LONGEST:
        return None
    plain = " ".join(_COURTESY.sub(" ", " ".join(words(message))).split())
    return next((saying for saying, pattern in _SAYINGS.items() if pattern.fullmatch(plain)), None)


def claims_to_answer(message: str) -> bool:
    return bool(_CLAIM.search(" ".join(words(message))))


def asks_about_mastery(message: str) -> str | None:
    """What it is to be of, which is empty for the whole course. None if the message asks something else."""
    found = _ABOUT_PROGRESS.fullmatch(" ".join(words(message))) if len(message) <= _LONGEST else None
    return _trimmed((found["subject"] or "").split()) if found else None


def subject_of(request: str) -> tuple[str, bool]:
    """What a request for practice may be about, and whether it plainly says so, as in "quiz me on overhead"."""
    said = words(request[: 4 * _LONGEST])
    start = next((place for place, word in enumerate(said) if word in _PREPOSITIONS), len(said))
    subject = _trimmed(said[start:])
    return (subject, True) if subject else (_trimmed(said), False)


def part_meant(message: str) -> str | None:
    """The label of the option that a message asks about, empty for the question itself, or None for neither."""
    found = _PART.search(" ".join(words(message))) if len(message) <= _LONGEST else None
    return (found["label"] or found["bare"] or "") if found else None


def _trimmed(said: list[str]) -> str:
    named = [place for place, word in enumerate(said) if word not in _NAMES_NOTHING and not word.isdigit()]
    return " ".join(said[named[0] : named[-1] + 1]) if named else ""
