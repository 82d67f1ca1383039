"""Keeps reasoning and tool-call markup out of an answer, however the stream splits their tags."""

import re

from inference.errors import MalformedAnswer

_OPENERS = ("<think>", "<thinking>", "<thought>")
_CLOSERS = ("</think>", "</thinking>", "</thought>")
_TOOL_CALLS = (
    "<tool_call",  # Qwen, Hermes, GLM
    "</tool_call",
    "<tool_use",
    "<function_call",
    "<function=",  # Llama, Qwen Coder
    "<invoke name=",
    "<minimax:tool_call",
    "[tool_calls]",  # Mistral
    "<|python_tag|>",  # Llama
    "<|tool",  # Kimi, Phi, Granite
    "<|channel|>",  # gpt-oss
    "<｜tool",  # DeepSeek
    "<｜dsml",
    "```tool_c",  # Gemma's tool_code and tool_call
)
_MARKERS = _OPENERS + _CLOSERS + _TOOL_CALLS
_LONGEST = max(map(len, _MARKERS))
_BEGINNINGS = {marker[:length] for marker in _MARKERS for length in range(1, len(marker))}
_MARKER = re.compile("|".join(map(re.escape, _MARKERS)), re.IGNORECASE | re.ASCII)
_FIRST_CHARACTER = re.compile(r"[<\[`]")
_JSON_START = re.compile(r"(?:\[\s*)?(?:\{|\Z)")
_JSON_CALL = re.compile(r'"tool_calls"\s*:|"name"\s*:\s*"[^"]{1,80}"\s*,\s*"(?:arguments|parameters)"\s*:')


class StrayReasoning(MalformedAnswer):
    def __init__(self) -> None:
        super().__init__("The model's reasoning came without an opening tag.")


class AnswerFilter:
    """Feed it the model's pieces and pass on what it returns.

    Some templates open the reasoning in the prompt, so only its closing tag shows that what came before was no
    answer. For those models, `buffered` holds everything back until that tag or the end.
    """

    def __init__(self, *, buffered: bool) -> None:
        self._holding = buffered
        self._thinking = False
        self._unread = ""  # may be the beginning of a marker
        self._before = ""  # the two characters before that
        self._held = ""
        self.reasoned = False
        self.has_shown = False

    def feed(self, piece: str) -> str:
        text, start = self._unread + piece, 0
        for match in _MARKER.finditer(text):
            self._keep(text[start : match.start()])
            self._meet(match[0])
            start = match.end()
        end = _unfinished_marker(text, start)
        self._keep(text[start:end])
        self._unread = text[end:]
        if not self.has_shown:
            self._held = self._held.lstrip()
            if self._holding or _JSON_START.match(self._held):  # Llama writes its tool calls as bare JSON
                return ""
        return self._release()

    def finish(self, *, cut_short: bool) -> str:
        if self._holding and cut_short:
            return ""  # its reasoning never ended
        if not (cut_short and self._unread.startswith("<")):
            self._keep(self._unread)
        if not self.has_shown and _JSON_START.match(self._held) and _JSON_CALL.search(self._held):
            raise _tool_call()
        return self._release()

    def _keep(self, text: str) -> None:
        if text and not self._thinking:
            self._held += text
            self._before = (self._before + text)[-2:]

    def _meet(self, marker: str) -> None:
        if self._before == " `":  # quoted as code within a sentence, as in a lesson about these tags
            self._keep(marker)
        elif marker.lower() in _OPENERS:
            self._thinking = self.reasoned = True
        elif marker.lower() in _CLOSERS:
            if not self._thinking:
                if self.has_shown:
                    raise StrayReasoning
                self._held = ""
            self._thinking = self._holding = False
            self.reasoned = True
        elif not self._thinking:
            raise _tool_call()

    def _release(self) -> str:
        text, self._held = self._held, ""
        self.has_shown = self.has_shown or bool(text)
        return text


def after_reasoning(text: str) -> str:
    """What a whole answer holds after its last closing tag; nothing if its reasoning never ended."""
    start = 0
    for match in _MARKER.finditer(text):
        if match[0].lower() in _OPENERS:
            start = len(text)
        elif match[0].lower() in _CLOSERS:
            start = match.end()
    return text[start:]


def _unfinished_marker(text: str, start: int) -> int:
    for match in _FIRST_CHARACTER.finditer(text, max(start, len(text) - _LONGEST)):
        if text[match.start() :].lower() in _BEGINNINGS:
            return match.start()
    return len(text)


def _tool_call() -> MalformedAnswer:
    return MalformedAnswer("The model wrote a tool call instead of an answer.")
