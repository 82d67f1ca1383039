"""What the small words of a message stand for: "this", "the second one", "and why?", "what about…"."""

import re
from collections.abc import Sequence

from agents.receiver.lexicon import lexicon, tokens_of
from domain.text import words

_LONGEST_MESSAGE = 200  # characters; a longer one says what it is about
_LONGEST_ITEM = 14  # words

_POLITE = (
    r"(?:(?:hi|hello|hey|ok|so|please|pls|thanks|can you|could you|for me|to me|help me|hola|oye|profe|por favor|porfa"
    r"|gracias|me|puedes|podrias|ayudame a) ){0,4}"
)
_EXPLAIN_THIS = re.compile(
    rf"{_POLITE}(?:(?:explain|summari[sz]e|sum up|understand|walk me through|what is|whats) (?:to me )?(?:all )?this"
    r"(?: all)?(?: about)?|(?:explica|explicame|explicar|explicarme|explicas|resume|resumeme|resumir|resumes|entender"
    rf"|que es|de que (?:se )?(?:trata|va)) (?:todo )?esto) {_POLITE}"
)
_DEEPER = re.compile(
    r"(?:(?:and|but|so|ok|okay|y|pero|vale|entonces) ){0,2}"
    r"(why|how come|how|when|for example|por ?que|para que|como|cuando|por ejemplo)"
    r"(?: (?:is that|is it|so|not|though|exactly|eso|es eso|es asi|no))?"
)
_WHERE_TO_BEGIN = re.compile(
    rf"(?:(?:and|but|okay|then|now|y|pero|vale|entonces|ahora) ){{0,2}}{_POLITE}"
    r"(?:(?:i dont know|i do not know|im not sure|not sure|tell me|show me|no se|dime) )?"
    r"(?:(?:how|where) (?:(?:do|should|can|would) (?:i|we|you) |to )(?:even )?(?:start|begin|get started)"
    r"|(?:(?:what|which) (?:is|would be|should be) |whats )?(?:the |my )?(?:first|next) (?:step|thing to do)"
    r"|what (?:(?:do|should) (?:i|we) do|to do|comes) (?:first|next)"
    r"|(?:como|(?:por )?donde|con que) (?:(?:puedo|debo|deberia|tengo que|se|lo) )?"
    r"(?:empiezo|empieza|empezar|empezamos|comienzo|comienza|comenzar|arranco)"
    r"|(?:cual (?:es|seria) )?(?:el )?(?:primer|siguiente) paso"
    r"|que (?:hago|(?:debo|tengo que) hacer|va) (?:primero|despues))"
    r"(?: (?:with|on|solving|to solve|it|this|that|one|here|then|the|exercise|problem"
    rf"|con|a|para|resolver(?:lo)?|est[eo]|eso|aqui|entonces|el|ejercicio|problema))* {_POLITE}"
)
_WHAT_ABOUT = re.compile(
    r"\b(?:what about|how about|que hay del?|y que tal)\b(?! (?:per|for|in|with|if|por|para|en|con|si)\b)"
)
_AND_HOW = re.compile(r"(?:and|y) (?:(?:how|when|why|como|cuando|por que)\b|(?:the |el |la |los |las )?\w+$)")
# Spanish hides its "it" in a small word before the verb, or leaves it out.
_UNSAID_SUBJECT = re.compile(
    r"(?:(?:y|pero|vale|entonces) ){0,2}(?:(?:como|cuando|donde|por que|para que) (?:se |puedo )?l[oa]s? \w+"
    r"|(?:que pasa )?si (?:es|son|fuera|sale) \w+)"
)
_PREREQUISITES = re.compile(
    r"\b(?:prerequisites? (?:of|for|to)|(?:know|learn|study|understand|review) (?:before|first for|to understand)"
    r"|(?:prerrequisitos?|requisitos? previos?|conocimientos previos) (?:del?|para)"
    r"|(?:saber|aprender|estudiar|entender|repasar) (?:antes del?|para entender))"
    r"(?: (?:i|learning|studying|starting|learn|study|aprender|estudiar|ver|empezar|con))* (.+)"
)
_ASSESSMENT = re.compile(r"\b(?:exam|test|quiz|midterm|final|class|course|examen|parcial|clase|curso)(?: \w+)?$")
_JUST_EXPLAIN = re.compile(
    r"\b(?:just (?:explain|tell me|give me|show me|answer|say)|(?:tell|give) me the answer|(?:stop|no more|enough) "
    r"(?:asking|with the|questions|hints|quizzing)|(?:solo|simplemente|mejor|nomas) (?:explica|dime|dame|responde)"
    r"\w*|explica(?:me)?lo (?:ya|sin mas|directamente|y ya)|(?:dame|dime) la respuesta|(?:sin|no mas|basta de|deja de) "
    r"(?:preguntas|pistas|preguntar\w*))\b(?: (?:it|this|that|me|to|the|answer|already|please|questions|hints|asking"
    r"|la|respuesta|esto|eso|ya|por|favor|porfa)\b)*"
)
_ASKS = re.compile(
    r"\b(?:what|whats|why|how|which|explain|tell|show|define|give|help|can you|explica\w*|dime|dame|ayuda\w*|define)\b"
    r"|^(?:y )?(?:que|como|cual|por que)\b"
)
_BETWEEN = re.compile(r"\b(?:between|entre) ([^?.!]{1,200})", re.IGNORECASE)
# "And simpler?" and "what about in Spanish?" ask for the same answer again.
_ABOUT_THE_ANSWER = {"rewording", "not_following", "last_answer", "approval", "disapproval"}
_LANGUAGES = {"english", "spanish", "ingles", "espanol", "castellano"}
_PLACES = {
    word: place
    for place, spellings in {
        0: "first former 1st primer primero primera",
        1: "second 2nd segundo segunda",
        2: "third 3rd tercer tercero tercera",
        3: "fourth 4th cuarto cuarta",
        4: "fifth 5th quinto quinta",
        -1: "last latter ultimo ultima",
    }.items()
    for word in spellings.split()
}
_PART = r"(?:one|step|point|item|type|kind|option|paso|punto|tipo|opcion)"
_NTH = re.compile(
    rf"\b(?:the|el|la|lo|del|al) ({'|'.join(_PLACES)})(?: {_PART})?\b|\b(?:step|point|paso|punto) ([1-9])\b"
)
_LIST_ITEM = re.compile(r"^[> ]{0,4}(?:[-*+]|\d{1,2}[.)]) (.+)", re.MULTILINE)
_AND = re.compile(r",? (?:and|or|versus|vs\.?|y|e|o) ", re.IGNORECASE)
_SERIES = re.compile(r": ([^.:;\n]{1,300})[.;]")


def is_about_the_page(message: str) -> bool:
    """Such as "explain this", which is about the last answer only when no page is open."""
    return bool(_EXPLAIN_THIS.fullmatch(f"{_plain(message)} "))


def deeper_question(message: str) -> str:
    """The "why" of a bare "and why?"."""
    return found[1] if (found := _DEEPER.fullmatch(_plain(message))) else ""


def asks_where_to_begin(message: str) -> bool:
    """A bare "how do I start?", which names nothing to start on, not even studying."""
    return bool(_WHERE_TO_BEGIN.fullmatch(f"{_plain(message)} "))


def wants_it_explained(message: str) -> bool:
    return bool(_JUST_EXPLAIN.search(" ".join(words(message[:_LONGEST_MESSAGE]))))


def only_wants_it_explained(message: str) -> bool:
    """Unlike "just explain budgets", which brings a subject of its own."""
    return wants_it_explained(message) and not named_words(_JUST_EXPLAIN.sub("", " ".join(words(message))))


def is_statement(message: str) -> bool:
    return "?" not in message and not _ASKS.search(" ".join(words(message))) and bool(named_words(message))


def leaves_subject_unsaid(message: str) -> bool:
    return bool(_UNSAID_SUBJECT.fullmatch(_plain(message)))


def goal_of_prerequisites(message: str) -> str:
    """The X of "what should I know before X?", unless that is an exam, for which a plan is wanted."""
    found = _PREREQUISITES.search(_plain(message))
    return found[1] if found and not _ASSESSMENT.search(found[1]) else ""


def new_subject(message: str) -> str:
    """The X of "what about X?", "and X?" or "¿y cómo se X?", which may either add to the topic or leave it."""
    plain = _plain(message)
    tokens, named = tokens_of(plain), named_words(plain)
    cues = zip(tokens, lexicon("intents").names_by_position(tokens), strict=True)
    if not named or any(names & _ABOUT_THE_ANSWER or token in _LANGUAGES for token, names in cues if token in named):
        return ""
    lists = lexicon("scaffolding").names_by_position(tokens)
    if any("pointer" in names for names in lists):
        return ""
    asks_for_a_term = any("defining" in names for names in lists) and any("continuing" in names for names in lists)
    is_one_more = len(named) == 1 and _AND_HOW.match(plain)
    return " ".join(named) if _WHAT_ABOUT.search(plain) or asks_for_a_term or is_one_more else ""


def named_words(message: str) -> list[str]:
    """Those that are neither grammar, nor asking, nor too general to search for."""
    tokens = tokens_of(message)
    lists = lexicon("scaffolding").names_by_position(tokens)
    return [token for token, names in zip(tokens, lists, strict=True) if token.isalnum() and not names]


def item_meant(message: str, question: str, topic: str, texts: Sequence[str]) -> str:
    """What "the second one" is: of the things that the last question named, or of a list in the last answer's texts."""
    plain = _plain(message)
    if not (found := _NTH.search(plain)) or named_words(plain.replace(found[0], "")):
        return ""
    place = _PLACES[found[1]] if found[1] else int(found[2]) - 1
    lists = [_LIST_ITEM.findall(text) for text in texts]
    series = [_items_of(listed) for text in texts for listed in _SERIES.findall(text) if _AND.search(listed)]
    is_step = bool({"step", "paso", "point", "punto"} & set(found[0].split()))
    named = [] if is_step else [_items_of(text) for text in (*_BETWEEN.findall(question), topic)]
    for items in [*named, *lists, *series]:
        if len(items) > max(place, 1):
            return " ".join(items[place].replace("*", "").split()[:_LONGEST_ITEM])
    return ""


def _items_of(series: str) -> list[str]:
    items = [item.strip() for part in _AND.split(series) for item in part.split(",") if item.strip()]
    sizes = [len(item.split()) for item in items]
    if sizes == [1, 2]:  # "fixed and variable costs"
        items[0] += f" {items[1].split()[1]}"
    elif sizes == [2, 1]:  # "costos fijos y variables"
        items[1] = f"{items[0].split()[0]} {items[1]}"
    return items


def _plain(message: str) -> str:
    return " ".join(words(message)) if len(message) <= _LONGEST_MESSAGE else ""
