"""The one way to a chat model, local or remote."""

import logging
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace

import openai
from pydantic import BaseModel, ValidationError

from inference.attempts import Call, Limits, OffSchema, OutOfTokens
from inference.chat import Prompt, Schema, Usage, estimate_tokens
from inference.completion import Completion
from inference.errors import EmptyAnswer, MalformedAnswer, ModelError
from inference.markup import AnswerFilter, StrayReasoning, after_reasoning
from inference.masking import masked_prompt
from inference.messages import size
from inference.metering import report_call
from inference.quirks import Quirks

logger = logging.getLogger(__name__)

WATCH_FROM_TOKENS = 500  # below this, an estimate is too rough to accuse a provider of cutting the prompt


class Gateway:
    """A `ChatModel`. A changed request is remembered for this model once it has led to an answer."""

    def __init__(self, client: openai.OpenAI, name: str, limits: Limits, *, buffered: bool = False) -> None:
        self.name = name
        self.prompt_budget = limits.prompt_budget
        self.quirks = Quirks(buffered=buffered, size_limits=limits.size_limits)
        self._client = client
        self._limits = limits
        self._slots = threading.Semaphore(limits.at_once) if limits.at_once else nullcontext()
        self._has_warned = False

    def stream(self, prompt: Prompt, usage: Usage) -> Generator[str, None, None]:
        with self._call(prompt, None, usage) as call:
            while True:
                answer = AnswerFilter(buffered=call.quirks.buffered)
                try:
                    yield from self._stream_once(call, answer, usage)
                    return
                except StrayReasoning:
                    logger.warning("%s sends only a closing </think>. Add it to ELA_BUFFERED_MODELS.", self.name)
                    self.quirks = replace(self.quirks, buffered=True)
                    raise
                except ModelError as error:
                    if answer.has_shown or not call.recover(error):
                        raise

    def parse(self, prompt: Prompt, schema: type[Schema], usage: Usage) -> Schema:
        with self._call(prompt, schema, usage) as call:
            while True:
                try:
                    with self._completion(call, usage) as completion:
                        text = "".join(completion.pieces())
                    return _parsed(text, schema, cut_short=usage.cut_short)
                except ModelError as error:
                    if not call.recover(error):
                        raise

    def _stream_once(self, call: Call, answer: AnswerFilter, usage: Usage) -> Iterator[str]:
        with self._completion(call, usage) as completion, closing(completion.pieces()) as pieces:
            shown = ""
            for text in filter(None, map(answer.feed, pieces)):
                yield text
                shown += text
                if (repeat := self._limits.longest_repeat) and shown[-repeat:] in shown[:-1]:
                    completion.finish_reason = "length"  # where the loop would have ended
                    break
        if rest := answer.finish(cut_short=usage.cut_short):
            yield rest
        if not answer.has_shown:
            raise OutOfTokens if usage.cut_short else EmptyAnswer("The model's answer was empty.")
        if answer.reasoned or completion.reasoned:
            call.quirks = replace(call.quirks, reasons=True)

    @contextmanager
    def _call(self, prompt: Prompt, schema: type[BaseModel] | None, usage: Usage) -> Iterator[Call]:
        with self._slots:
            usage.calls += 1
            call = Call(masked_prompt(prompt), schema, self.quirks, self._limits)
            yield call
        learned = {name: value for name, value in vars(call.quirks).items() if value != vars(call.first_quirks)[name]}
        if learned:
            self.quirks = replace(self.quirks, **learned)
            logger.info("%s needs %s.", self.name, learned)

    @contextmanager
    def _completion(self, call: Call, usage: Usage) -> Iterator[Completion]:
        body = call.body()
        completion = Completion(self._client, body | {"model": self.name}, call.deadline)
        try:
            yield completion
        finally:
            usage.cut_short = completion.finish_reason == "length"
            if completion.accepted:
                self._account(completion, size(body["messages"]), usage)

    def _account(self, completion: Completion, sent: int, usage: Usage) -> None:
        counted = completion.tokens.prompt_tokens or sent
        received = "".join(completion.received)
        written = completion.tokens.completion_tokens or (estimate_tokens(received) if received else 0)
        usage.count(self.name, counted, written)
        report_call(self.name, counted, written)
        if sent >= WATCH_FROM_TOKENS and counted < sent / 2 and not self._has_warned:
            self._has_warned = True
            logger.warning(
                "%s counted %d input tokens of about %d sent, so its server may be cutting prompts. "
                "Raise the server's context length or lower ELA_CONTEXT_WINDOW.",
                *(self.name, counted, sent),
            )


def _parsed(text: str, schema: type[Schema], *, cut_short: bool) -> Schema:
    answer = after_reasoning(text)
    # Without an enforced format, models put a code fence or a sentence around the object.
    for candidate in text, answer[answer.find("{") : answer.rfind("}") + 1]:
        with suppress(ValidationError):
            return schema.model_validate_json(candidate)
    if not answer.strip():
        raise OutOfTokens if cut_short else EmptyAnswer("The model's answer was empty.")
    if cut_short:
        raise MalformedAnswer("The model used up its output tokens before it finished the object.")
    raise OffSchema
