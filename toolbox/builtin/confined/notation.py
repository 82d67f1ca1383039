"""Mathematics as people type it, rewritten for SymPy's parser. Only known signs and names get through."""

import re
import unicodedata

FUNCTIONS = {
    **{name: name for name in ("sin", "cos", "tan", "cot", "sec", "csc", "asin", "acos", "atan")},
    **{name: name for name in ("sinh", "cosh", "tanh", "exp", "sqrt")},
    **{"arcsin": "asin", "arcsen": "asin", "arccos": "acos", "arctan": "atan", "sen": "sin", "tg": "tan"},
    **{"ln": "log", "log": "log10", "abs": "Abs"},
}
CONSTANTS = {"pi": "pi", "e": "E", "oo": "oo"}
_LONGEST_PRODUCT = 3  # letters, as in xyz

_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "⁄": "/", "≤": "<=", "≥": ">="}
    | {"[": "(", "{": "(", "]": ")", "}": ")", "$": "", "€": "", "£": "", "π": " pi ", "∞": " oo ", "√": " sqrt "}
)
_NAMES = "|".join(sorted([*FUNCTIONS, "pi", "oo"], key=len, reverse=True))
_TOKEN = re.compile(rf"\d+(?:\.\d+)?|\.\d+|{_NAMES}|[A-Za-z]|<=|>=|\S")


class Unreadable(Exception):
    pass


def tidy(typed: str, decimal_comma: bool) -> str:
    """One spelling for each sign and number. This is what the student is shown as the problem."""
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+", lambda power: f"^({power[0]})" if "⁻" in power[0] else f"^{power[0]}", typed)
    text = re.sub(r"(\d+) ?([¼-¾⅐-⅞])|([¼-¾⅐-⅞])", lambda m: f"({m[1]} + {m[2]})" if m[1] else f"({m[3]})", text)
    text = re.sub(r"\\(?:left|right|[,;! ])", "", unicodedata.normalize("NFKC", text)).replace("{,}", ",")
    for _ in range(3):
        text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    divided = r" ?(?:÷|\\div) ?| / "
    text = re.sub(rf"({divided})(\d+[/⁄]\d+)(?![\d.,^])", r"\1(\2)", text)  # "3/4 ÷ 2/3" divides by a fraction
    text = re.sub(r"\\(?:times|cdot)", "*", text).replace("\\div", "/").replace("\\", "").translate(_SIGNS)
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text).replace("**", "^").replace("==", "=")
    text = re.sub(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)", lambda grouped: grouped[0].replace(" ", ""), text)
    text = re.sub(r"(?<![\d.,/^])(\d+) (\d+/\d+)", r"(\1 + \2)", text)
    text = re.sub(r"\d+(?:[.,]\d+)+", lambda number: _with_a_point(number[0], decimal_comma), text)
    multiplied = re.sub(r"(?<=[\d%)]) ?[xX] ?(?=\d)", " * ", text)
    return " ".join((text if "x" in multiplied else multiplied).split())


def _with_a_point(number: str, decimal_comma: bool) -> str:
    """Only a lone mark before three digits is in doubt."""
    marks = re.findall(r"[.,]", number)
    is_grouped = len(set(marks)) == 1 and re.fullmatch(r"[1-9]\d{0,2}(?:[.,]\d{3})+", number)
    if is_grouped and (len(marks) > 1 or marks[0] == ("." if decimal_comma else ",")):
        return number.replace(marks[0], "")
    whole, _, decimals = number.rpartition(marks[-1])
    if len(marks) > 1 and (marks[-1] in whole or not re.fullmatch(r"\d{1,3}(?:[.,]\d{3})+", whole)):
        raise Unreadable
    return f"{re.sub('[.,]', '', whole)}.{decimals}"


def as_python(text: str) -> str:
    """Of one side of an equation, once tidied."""
    if any(len(word) > _LONGEST_PRODUCT for word in re.findall("[A-Za-z]+", re.sub(_NAMES, " ", text))):
        raise Unreadable
    text = re.sub(r"(\d*\.?\d+)[eE]([-+]?\d+)", r"(\1*10^(\2))", text)
    text = re.sub(r"(\d*\.?\d+) ?%(?! ?[\d(])", r"(\1/100)", text)
    text = re.sub(rf"({'|'.join(FUNCTIONS)})\^(\d+) ?(\([^()]*\)|[a-z])", r"(\1(\3))^\2", text)
    text = re.sub(r"sqrt ?(\d*\.?\d+)", r"sqrt(\1)", text)
    bare = rf"({'|'.join(sorted(FUNCTIONS, key=len, reverse=True))})(?!h) ?(\d*\.?\d*(?:pi|[a-z])(?![a-z])|\d*\.?\d+)"
    written, previous = [], "("
    for token in _TOKEN.findall(re.sub(bare, r"\1(\2)", text)):
        is_number = token[-1].isdigit()
        if not (token.isascii() and (token[-1].isalnum() or token in "+-*/^()!")):
            raise Unreadable
        if (previous in FUNCTIONS and token != "(") or (is_number and previous[-1].isalnum()):
            raise Unreadable  # "x2" may be a power, a product or a name
        if (previous[-1].isalnum() or previous in ")!") and previous not in FUNCTIONS and token not in "+-*/^)!":
            written.append("*")
        written.append(_spelt(token, is_number))
        previous = token
    return " ".join(written).replace(" !", "!")


def _spelt(token: str, is_number: bool) -> str:
    if is_number:
        return f"(Rational('{token}'))"
    if token.isalpha():
        return FUNCTIONS.get(token) or CONSTANTS.get(token) or f"(Symbol('{token}', real=True))"
    return "**" if token == "^" else token
