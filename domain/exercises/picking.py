"""Which of the options shown a few words point at."""

import re
from collections.abc import Mapping, Sequence

from domain.exercises.exercise import Option
from domain.exercises.quantities import read_quantity
from domain.exercises.short_answers import squeezed
from domain.exercises.wording import FRAMING, WORDS, plain, without_article
from domain.text import fold, words

_SEPARATOR = re.compile(rf",? (?:{'|'.join(WORDS['conjunctions'])}) | ?[,;&+/] ?", re.IGNORECASE)
_LABELLED = re.compile(r"\(?(\w{1,2})[).:]? (?:[-–] )?(.+)")
_EMPHATIC = ("of course", "absolutely", "definitely", "certainly", "claro", "por supuesto")


class Picker:
    def __init__(self, options: Sequence[Option], labels: Mapping[str, str], *, true_false: bool = False) -> None:
        self.texts = {option.id: " ".join(plain(option.text).split()) for option in options}
        self.ids = [option_id for option_id in labels if option_id in self.texts]
        self.by_label = {labels[option_id].lower(): option_id for option_id in self.ids}
        self._by_name = {name: i for names, i in zip(WORDS["ordinals"], self.ids, strict=False) for name in names}
        self._by_name |= {name: option_id for option_id in self.ids[-1:] for name in WORDS["last"]}
        if not any(re.search(r"\d", text) for text in self.texts.values()):
            self._by_name |= {str(number): option_id for number, option_id in enumerate(self.ids, 1)}
        self._true_false = [option.id for option in options] if true_false else []
        if true_false:
            self._by_name |= dict.fromkeys(WORDS["true"], options[0].id) | dict.fromkeys(WORDS["false"], options[1].id)

    def one(self, text: str) -> str | None:
        """By its label, its own text or its place, in that order."""
        if labelled := self.by_label.get(text.lower().strip("()[]. ")):
            return labelled
        if own := self._by_text(text):
            return own
        if (both := _LABELLED.fullmatch(text)) and (labelled := self.by_label.get(both[1].lower())):
            return labelled if self._by_text(both[2]) == labelled else None
        tokens = without_article(fold(text)).split()
        name = " ".join(token.strip("()") for token in tokens if token not in WORDS["option_words"])
        return self.by_label.get(name) or self._by_name.get(name)

    def several(self, text: str, multiple: bool) -> list[str]:
        if single := self.one(text):
            return [single]
        if multiple and fold(text) in WORDS["all_options"]:
            return self.ids
        is_run_of_labels = multiple and list(text.lower()) == sorted(set(text.lower()))  # "ac", but not "bad"
        by_signs = text.split("; "), text.split(", ")  # an option's own text may hold an "and"
        by_words = _SEPARATOR.split(text), _SEPARATOR.sub(" ", text).split()
        for parts in (*by_signs, *by_words, list(text) * is_run_of_labels):
            picked = [option_id for part in parts if (option_id := self.one(part))]
            if picked and len(picked) == len(parts):
                return list(dict.fromkeys(picked))
        return []

    def by_yes_or_no(self, text: str) -> list[str]:
        """For true or false: "yes it does", "no it isn't", "of course not"."""
        said = " ".join(word for word in words(text) if word not in WORDS["echoes"])
        head, _, last = said.rpartition(" ")
        is_denied = last in WORDS["negations"]
        if said in WORDS["dissent"] or (is_denied and head in (*WORDS["dissent"], *_EMPHATIC)):
            return self._true_false[1:]
        return (
            self._true_false[:1] if said in WORDS["assent"] or (head in _EMPHATIC and last in WORDS["assent"]) else []
        )

    def by_part(self, text: str) -> list[str]:
        """The only option that has all these words, if they begin it or are half of it, and leave out no "not"."""
        if re.match(r"\(?\w[).:] ", text):  # a label, and the words of another option
            return []
        said = words(text)
        typed = set(said).difference(FRAMING, WORDS["option_words"])
        if len(typed) == 1 and "a" not in said and (labelled := self.by_label.get(min(typed))):
            return [labelled]
        own = {i: [word for word in words(option) if word not in FRAMING] for i, option in self.texts.items()}
        holders = [option_id for option_id in own if typed and typed <= set(own[option_id])]
        if len(holders) != 1 or not any(word.isalpha() and len(word) > 2 for word in typed):
            return []
        left_out = set(own[holders[0]]) - typed
        is_enough = len(left_out) <= len(typed) or own[holders[0]][0] in typed or said[-1] == "one"
        return holders if is_enough and left_out.isdisjoint(WORDS["negations"]) else []

    def is_named_in(self, text: str) -> bool:
        tokens = words(text)
        return any(
            self.one(token) or self.by_yes_or_no(token)
            for token in [*tokens[-1:], *(token for token in tokens if token != "a")]
        )

    def _by_text(self, text: str) -> str | None:
        """The strictest comparison that fits any option decides, since two may differ only in case or an accent."""
        for form in (str, str.casefold, squeezed, _loosely):
            if fitting := [option_id for option_id, own in self.texts.items() if form(own) == form(text)]:
                return fitting[0] if len(fitting) == 1 else None
        return self._by_number(text)

    def _by_number(self, text: str) -> str | None:
        if not re.fullmatch(r"[-$€£]?\d[\d.,]* ?[%$€£]?", text) or not (typed := read_quantity(text)):
            return None
        amounts = {option_id: read_quantity(own) for option_id, own in self.texts.items()}
        fitting = [i for i, own in amounts.items() if own and len(own.before) <= 1 and own.values & typed.values]
        return fitting[0] if len(fitting) == 1 else None


def _loosely(text: str) -> str:
    return squeezed(without_article(text.rstrip(".")))
