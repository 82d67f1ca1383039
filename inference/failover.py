"""Several models as one: a call goes to the first that is not failing."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inference.breaker import Breaker
from inference.chat import ChatModel, Prompt, Schema, Usage
from inference.completion import BrokenOff, Garbled
from inference.endpoint import EndpointFailure
from inference.errors import ModelError, ModelUnavailable
from inference.metering import ask_to_spend

logger = logging.getLogger(__name__)

_REQUEST_AT_FAULT = (400, 413, 422)
ALL_TRIPPED = "The chat model has been failing, and will be tried again shortly."


@dataclass(frozen=True)
class Candidate:
    model: ChatModel
    breaker: Breaker


class Failover:
    """A `ChatModel`. `Usage.model` tells which candidate answered."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._candidates = candidates
        self.prompt_budget = min(candidate.model.prompt_budget for candidate in candidates)

    @property
    def name(self) -> str:
        return self._candidates[0].model.name

    def stream(self, prompt: Prompt, usage: Usage) -> Iterator[str]:
        failure: ModelError = ModelUnavailable(ALL_TRIPPED)
        for candidate in self._admitted():
            has_begun = False
            try:
                for piece in candidate.model.stream(prompt, usage):
                    has_begun, usage.model = True, candidate.model.name
                    yield piece
            except GeneratorExit:  # the reader has had enough
                candidate.breaker.succeeded()
                raise
            except ModelError as error:
                self._note(candidate, error, has_begun=has_begun)
                failure = error
            else:
                candidate.breaker.succeeded()
                return
        raise failure

    def parse(self, prompt: Prompt, schema: type[Schema], usage: Usage) -> Schema:
        failure: ModelError = ModelUnavailable(ALL_TRIPPED)
        for candidate in self._admitted():
            try:
                answer = candidate.model.parse(prompt, schema, usage)
            except ModelError as error:
                self._note(candidate, error, has_begun=False)
                failure = error
            else:
                candidate.breaker.succeeded()
                usage.model = candidate.model.name
                return answer
        raise failure

    def _admitted(self) -> Iterator[Candidate]:
        ask_to_spend()
        return (candidate for candidate in self._candidates if candidate.breaker.admits())

    def _note(self, candidate: Candidate, error: ModelError, *, has_begun: bool) -> None:
        """Raises, unless the next candidate may take the call."""
        if not _is_outage(error):
            candidate.breaker.succeeded()
            raise error
        has_successor = candidate is not self._candidates[-1]
        # Another model cannot go on from half an answer. The writer starts again, and must not meet the same one.
        candidate.breaker.failed(trip=has_begun and has_successor)
        if has_successor:
            logger.warning("%s gives way to the fallback model. %s", candidate.model.name, error)
        if has_begun:
            raise BrokenOff if has_successor else error


def _is_outage(error: ModelError) -> bool:
    """What one student's message can cause must neither trip a model for everybody nor get round its filter."""
    if isinstance(error, EndpointFailure):
        return error.status not in _REQUEST_AT_FAULT
    return isinstance(error, ModelUnavailable | Garbled)
