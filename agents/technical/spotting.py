"""Noticing that a message asks for a calculation. In doubt it finds none: half a word problem would mislead."""

import re

from domain.maths import Operation, Problem
from domain.text import words
from domain.vocabulary import Language

LONGEST_MESSAGE = 500

_VERBS = {
    Operation.DIFFERENTIATE: r"differentiate|derivative|derive|deriva|derivar|derivada",
    Operation.INTEGRATE: r"integrate|integral|antiderivative|integra|integrar|primitiva",
    Operation.FACTOR: r"factor|factori[sz]e|factori[zc]a|factorizar|factorizo",
    Operation.EXPAND: r"expand|desarrolla|desarrollar|expande|expandir",
    Operation.SIMPLIFY: r"simplify|simplifica|simplificar|simplifico",
    Operation.SOLVE: r"solve|solving|solutions?|roots|resuelv[aeo](?:me)?|resolver|despejar?|raices",
    Operation.EVALUATE: r"calculate|compute|evaluate|calcula(?:me)?|calcular|calculo|evalua|evaluar",
}
_FILLER_WORDS = """
a an and answer are can check correct could do does equal equals equation equations expression find following for
function help hi hello how i if in inequality is it me much of ok out please pls result right s second show so step
steps by system tell thanks that the these third this to true value what whats when with work you al ayuda ayudame
bien cierto como comprueba con correcto cual cuales cuanto da de del dime ecuacion ecuaciones el en encuentra es
esta estas este esto expresion favor funcion gracias halla hallar hola inecuacion la las los paso por puedes que
resultado se segunda si siguiente sistema solucion son tercera vale valor verdad y
u plz thx ty hey would need want just quick question porfa porfavor xfa pf oye necesito quiero podrias ayudas
"""
_FILLER = {*_FILLER_WORDS.split(), "x", "z"}
_SPOKEN = {
    r"(?:%|per ?cent|por ?ciento) +(?:of|del?)\b": "% * ",
    r"\b(?:square root of|ra[ií]z(?: cuadrada)? de)\b": "√",
    r" +(?:squared|al cuadrado)\b": "^2",
    r" +(?:cubed|al cubo)\b": "^3",
    **{
        rf"(?<=[\dxyz)%]) +(?:{spoken}) +(?=[-\d($€£√]|[xyz]\b)": f" {sign} "
        for sign, spoken in {
            "+": "plus|m[aá]s",
            "-": "minus|menos",
            "*": "times|multiplied by|multiplicado por|por",
            "/": "divided by|dividido(?: entre| por)?|entre",
            "^": "to the power of|elevado a(?: la)?",
            "=": "equals|is equal to|(?:es )?igual a",
        }.items()
    },
}
_BOUND = r"(-?(?:\d+(?:[.,/]\d+)?|\d?(?:pi|π)(?:/\d)?|e|∞))"
_BOUNDS = re.compile(rf"\b(?:from|between|desde|entre|de) {_BOUND} (?:to|and|hasta|a|y) {_BOUND}(?![\w^])", re.I)
_VARIABLE = re.compile(
    r"\b(?:(?:for|para|with respect to|(?:con )?respecto (?:a|de)|(?<=despeja )(?:la )?|(?<=despejar )(?:la )?) ?"
    r"([a-z])(?=[:,.?]| +[^\W\d]{2}| +[\w(]|$)|d/d([a-z])\b)|(?<![a-z])d([xtuyz])\b",
    re.I,
)
_NAMED_FUNCTION = re.compile(r"^(?:[fgh]\([a-z]\)|y) ?= ?")
_GIVEN = re.compile(r",? +(?:at|when|where|if|for|and|cuando|para|si|en|con|y) +(?=[a-z] ?=)", re.I)
_OWN_ANSWER = re.compile(
    r"\b(?:(?:and |but )?i (?:got|get|found)|my answer is|(?:y |pero )?me (?:da|dio|sale|sali[oó])|obtuve)"
    r"(?: that| que)? [a-z] ?= ?[-−]?\d+(?:[.,/]\d+)?(?: (?:for|in|from|para|en|de)\b|[,.]? *(?=[^\W\d]{2}|[¿?]|$))",
    re.I,
)
_LETTER = r"[^\W\d_²³⁰¹⁴-⁹ⁿπ¼-¾]"
_FUNCTION = r"a?(?:rc)?(?:s[ie]n|cos|tan)h?|cot|sec|csc|tg|exp|sqrt|ln|log|abs|pi"
_SIGNS = r"-+*/^=<>−–×÷·⋅≤≥√%!²³⁰¹⁴-⁹⁻"
_ATOM = (
    rf"\d+(?:[.,]\d+)*|\\[a-z]+|(?<!{_LETTER})(?<!['’])(?:(?:{_FUNCTION})[xt]?|[A-Za-z])(?!{_LETTER}|['’])"
    rf"|(?<=[\d^*/(])[a-z]{{2,3}}(?!{_LETTER})|\b(?:xy|xz|yz|xyz|[abcm]x)(?!{_LETTER})"
    rf"|[{_SIGNS}()\[\]{{}}|$€£π¼-¾]|\.(?=\d)"
)
_FORMULA = re.compile(rf"(?:{_ATOM})(?:(?:[ \t]*+|[ \t\r]*+[,;\n]\s*+| +(?:and|e) +)(?:{_ATOM}))*+")
_HAS_SIGN = re.compile(rf"[{_SIGNS}]|{_FUNCTION}|\\|\d ?x ?\d")
_LOOSE_WORDS = re.compile(r"^(?:[aeoyAIY] +(?=[\w(]))+|(?<=[\w)]),? +[aeoyI]$|[\s,;=]+$|(?<=[^\d])!+$|^[-–] ")
_DATE_OR_RANGE = re.compile(r"\d{1,4}([-/])\d\d?\1\d{1,4}|\d\d?[-/]\d\d?|[-+]?[\d.,]+ ?%?!*")


def problem_in(message: str, language: Language) -> Problem | None:
    if len(message) > LONGEST_MESSAGE or "```" in message or not re.search(r"[\d^²³=]|deriv|integr|d/d", message):
        return None
    text = re.sub(r"\\[()\[\]]|`|\$\$|\$(?![\d.,]+\b(?![^$]*[\d)a-z]\$))", " ", message.replace("\xa0", " "))
    if text.count("=") > 1:  # the equation is solved, to be held against the student's own answer
        text = _OWN_ANSWER.sub(" solve ", text)
    said = words(text)
    verb = next((each for each, cues in _VERBS.items() if any(re.fullmatch(cues, word) for word in said)), None)
    verb = Operation.DIFFERENTIATE if "d/d" in text else Operation.INTEGRATE if "∫" in text else verb
    bounds = _BOUNDS.search(text) if verb is Operation.INTEGRATE else None
    text = text.replace(bounds[0], " of ") if bounds else text
    for spoken, sign in _SPOKEN.items():
        text = re.sub(spoken, sign, text, flags=re.I)
    named = _VARIABLE.search(text) if verb in (Operation.SOLVE, Operation.DIFFERENTIATE, Operation.INTEGRATE) else None
    text = f"{text[: named.start()]} of {text[named.end() :]}" if named else text
    if verb in (Operation.EVALUATE, None):
        text = _GIVEN.sub("; ", text)
    found = max(_FORMULA.finditer(text), key=lambda formula: len(formula[0]), default=None)
    if not found or not (expression := _LOOSE_WORDS.sub("", found[0])):
        return None
    before, _, after = text.partition(expression)
    if not _stands_alone(before, after, has_verb=verb is not None):
        return None
    if verb in (Operation.DIFFERENTIATE, Operation.INTEGRATE):
        expression = _NAMED_FUNCTION.sub("", expression)
    parts = _parts_of(expression)
    operation = _operation(verb, parts, is_bare=not words(f"{before} {after}"))
    if operation is None:
        return None
    order = 3 if {"third", "tercera"} & {*said} else 2 if {"second", "segunda"} & {*said} else 1
    variable = "".join(named.groups("")) if named else ""
    limits = (bounds[1], bounds[2]) if bounds else None
    return Problem(operation, "; ".join(parts), variable, limits, language == Language.SPANISH, order)


def _stands_alone(before: str, after: str, *, has_verb: bool) -> bool:
    """Nothing in its sentence may change what it means. After a verb, other sentences may say anything but figures."""
    if re.search(r"\d|=.*\w", after) or re.search(r"\w$", before):
        return False
    if has_verb:
        before, after = re.split(r"[.?!,]\s", before)[-1], re.split(r"[.?!,\n]| y | and ", after)[0]
        before = re.sub(r"^\D*?\b(?:to|a|que) (?=\w)", "", before) if not _is_filler(before) else before
    return _is_filler(f"{before} {after}")


def _is_filler(text: str) -> bool:
    return all(word in _FILLER or any(re.fullmatch(cues, word) for cues in _VERBS.values()) for word in words(text))


def _parts_of(expression: str) -> list[str]:
    """In Spanish, "y" between two equations is "and"."""
    if expression.count("=") > 1:
        expression = re.sub(r"(=[^=;,\n]*?[\w)]) +[ye] +(?=[-−\w(][^=]*=)", r"\1; ", expression)
    return [part.strip() for part in re.split(r"[;\n]|,\s|,(?=[a-z])|\band\b", expression) if part.strip()]


def _operation(verb: Operation | None, parts: list[str], *, is_bare: bool) -> Operation | None:
    whole = " ".join(parts)
    unknowns = set(re.findall(r"[A-Za-z]", re.sub(rf"\\[a-z]+|{_FUNCTION}|(?<=[\d%]) ?x ?(?=\d)|e", "", whole)))
    relations = [len(re.findall(r"[<>=]=?|[≤≥]", part)) for part in parts]
    if not parts or max(relations) > 1:
        return None
    if re.search(r"[\d)] ?[-+−] ?[\d.,]+ ?%$", whole):  # "100 + 10%" is 110 to most people, and 100.1 to SymPy
        return None
    if verb not in (None, Operation.SOLVE, Operation.EVALUATE):
        is_algebra = unknowns and re.search(r"[\dxyzt]", whole)
        is_worth_it = _HAS_SIGN.search(whole) or is_algebra or (verb is Operation.FACTOR and whole.isdigit())
        return verb if relations == [0] and is_worth_it else None
    if not _HAS_SIGN.search(whole) or (not verb and (is_bare or whole[-1] != "!") and _is_no_sum(whole, is_bare)):
        return None
    if not relations[0]:
        given = {part[0] for part in parts[1:] if re.match(r"[a-z] ?=", part)}
        if unknowns <= given and len(given) == len(parts) - 1 and not re.fullmatch(r"[\d.,]+ ?%", whole):
            return Operation.EVALUATE
        return Operation.SOLVE if verb is Operation.SOLVE and relations == [0] and len(unknowns) == 1 else None
    if not unknowns:
        return Operation.CHECK if relations == [1] else None
    is_an_answer = all(re.fullmatch(r"[A-Za-z] ?[<>=]=? ?[-\d.,/%]+", part) for part in parts)
    is_meant = verb is Operation.SOLVE or (len(unknowns) == len(parts) and re.search(r"\d", whole))
    return Operation.SOLVE if all(relations) and is_meant and not is_an_answer else None


def _is_no_sum(text: str, is_bare: bool) -> bool:
    return bool(_DATE_OR_RANGE.fullmatch(text)) and (is_bare or not re.fullmatch(r"\d+[-/]\d+", text))
