"""Reading amounts by their value, however English or Spanish spells them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_SPACED = r"\d{1,3}(?: \d{3}){1,4}(?:[.,]\d{1,15})?(?!\d)"
NUMERAL = rf"(?:(?<![\w%)-])[-−])?(?:{_SPACED}|\d{{1,15}}(?:[.,]\d{{1,15}}){{0,5}}|(?<![\w.])\.\d{{1,15}})"


class Amount(NamedTuple):
    readings: frozenset[float]  # 1.500 has two
    unit: str = ""  # a dimension such as "time", in its base unit, or the noun that is counted
    precision: float = 1  # the worth of its last digit
    bound: str = ""  # "least", "most" or "roughly"


def _table(rows: str) -> dict[str, float]:
    return {name: float(row.split("=")[1]) for row in rows.split() for name in row.split("=")[0].split("/")}


_SMALL = _table(
    """zero/cero=0 one/un/uno/una=1 two/dos=2 three/tres=3 four/cuatro=4 five/cinco=5 six/seis=6 seven/siete=7
    eight/ocho=8 nine/nueve=9 ten/diez=10 eleven/once=11 twelve/doce=12 thirteen/trece=13 fourteen/catorce=14
    fifteen/quince=15 sixteen/dieciseis=16 seventeen/diecisiete=17 eighteen/dieciocho=18 nineteen/diecinueve=19
    twenty/veinte=20 veintiuno/veintiun=21 veintidos=22 veintitres=23 veinticuatro=24 veinticinco=25 veintiseis=26
    veintisiete=27 veintiocho=28 veintinueve=29 thirty/treinta=30 forty/cuarenta=40 fifty/cincuenta=50
    sixty/sesenta=60 seventy/setenta=70 eighty/ochenta=80 ninety/noventa=90 cien/ciento=100 doscientos/doscientas=200
    trescientos/trescientas=300 cuatrocientos/cuatrocientas=400 quinientos/quinientas=500 seiscientos/seiscientas=600
    setecientos/setecientas=700 ochocientos/ochocientas=800 novecientos/novecientas=900"""
)
_SCALES = _table("hundred=100 thousand/mil=1e3 million/millon/millones=1e6 billion=1e9")
_DIMENSIONS = {
    "percent": "%/percent=1",
    "time": """ms=0.001 second/seconds/segundo/segundos=1 min/minute/minutes/minuto/minutos=60
        h/hour/hours/hora/horas=3600 day/days/dia/dias=86400 week/weeks/semana/semanas=604800""",
    "months": "month/months/mes/meses=1 year/years/ano/anos=12",
    "length": """mm=0.001 cm=0.01 m/metre/metres/meter/meters/metro/metros=1
        km/kilometre/kilometres/kilometer/kilometers/kilometro/kilometros=1000""",
    "mass": "mg=0.001 g/gram/grams/gramo/gramos=1 kg/kilo/kilos/kilogram/kilograms/kilogramo/kilogramos=1000",
    "volume": "ml=0.001 l/litre/litres/liter/liters/litro/litros=1",
    "degrees": "°/°c/celsius/degree/degrees/grado/grados=1",
    "fahrenheit": "°f/fahrenheit=1",
    "dollars": "$/usd/dollar/dollars/dolar/dolares=1",
    "euros": "€/eur/euro/euros=1",
    "pounds": "£/gbp/pound/pounds/libra/libras=1",
}
_UNITS = {name: (unit, size) for unit, rows in _DIMENSIONS.items() for name, size in _table(rows).items()}
_CURRENCY_SIGNS = ("$", "€", "£")
_ARTICLES = ("a", "an", "un", "una", "uno")
_AND_A_HALF = (("and", "a", "half"), ("y", "media"), ("y", "medio"))
_NUMERAL = re.compile(NUMERAL)
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*")


def amount_at(words: Sequence[str], start: int) -> tuple[Amount, int] | None:
    """The amount that starts here with its unit, and how many words it takes."""
    currency = next((word for word in words[start : start + 1] if word in _CURRENCY_SIGNS), "")
    number = number_at(words, start + bool(currency))
    if number is None:
        return None
    amount, end = number
    half = _half_at(words, end)
    end += half
    unit, size = _UNITS.get(currency, ("", 1))
    for _ in range(0 if currency else 2):  # "degrees Fahrenheit"
        if end < len(words) and words[end] in _UNITS and unit in ("", "degrees"):
            unit, size = _UNITS[words[end]]
            end += 1
    if not half and (half := _half_at(words, end)):
        end += half
    readings = frozenset((reading + (0.5 if half else 0)) * size for reading in amount.readings)
    return Amount(readings, unit, amount.precision * size), end - start


def _half_at(words: Sequence[str], start: int) -> int:
    return next((len(half) for half in _AND_A_HALF if tuple(words[start : start + len(half)]) == half), 0)


def number_at(words: Sequence[str], start: int) -> tuple[Amount, int] | None:
    word, following = (*words[start : start + 2], "", "")[:2]
    if _NUMERAL.fullmatch(word):
        readings, precision = _numeral(word)
        scale = _SCALES.get(following, 1)
        amount = Amount(frozenset(reading * scale for reading in readings), precision=precision * scale)
        return (amount, start + 1 + (scale > 1)) if readings else None
    if word in _UNITS and _half_at(words, start + 1):  # "hora y media"
        return Amount(frozenset([1.0])), start
    if (word, following) in (("half", "an"), ("half", "a"), ("media", "hora")):
        return Amount(frozenset([0.5])), start + 1 + (word == "half")
    if word in _ARTICLES:
        if following in _SCALES:
            return _spelled(words, start + 1)
        is_counted = following in ("solo", "sola", "single", "unico", "unica") or "solo" in words[start - 1 : start]
        is_measured = following in _UNITS and word != "a"  # "10% a day" is a rate
        return (Amount(frozenset([1.0])), start + 1) if is_counted or is_measured else None
    return _spelled(words, start) if word in _SMALL or word in _SCALES else None


def _numeral(written: str) -> tuple[set[float], float]:
    """Either mark may group thousands or start the decimals, so 1,500 has both readings."""
    digits = written.replace(" ", "").replace("−", "-")
    readings = {float(re.sub("[.,]", "", digits))} if _GROUPED.fullmatch(digits) else set()
    whole, mark, decimals = digits.rpartition(max(".,", key=digits.rfind))
    if not mark:
        return {float(digits)}, 1
    precision = 1 if readings else 10.0 ** -len(decimals)
    if mark not in whole and not (readings and decimals.endswith("00")):
        readings.add(float(f"{re.sub('[.,]', '', whole)}.{decimals}"))
    return readings, precision


def _spelled(words: Sequence[str], start: int) -> tuple[Amount, int]:
    total = group = 0.0
    room = float("inf")  # "twenty five" is one number; "two three" is not
    end = start
    for index in range(start, min(start + 12, len(words))):
        word = words[index]
        if word in _SMALL and _SMALL[word] < room:
            group += _SMALL[word]
            room = 100 if _SMALL[word] >= 100 else 10 if _SMALL[word] >= 20 else 0
        elif word == "hundred":
            group, room = (group or 1) * 100, 100
        elif word in _SCALES:
            scale = _SCALES[word]
            total = (total + group) * scale if 0 < total < scale else total + (group or 1) * scale
            group, room = 0, 1000
        elif word in ("and", "y") and room:
            continue
        else:
            break
        end = index + 1
    return Amount(frozenset([total + group])), end
