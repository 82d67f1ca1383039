"""An endpoint's models, each behind a breaker and in front of the fallback model."""

from collections.abc import Iterator

from inference.attempts import Limits
from inference.breaker import Breaker
from inference.chat import ChatModel, Prompt, Schema, Usage
from inference.config import ChatConfig
from inference.endpoint import TIMEOUT, connect, named_failures, timeout
from inference.errors import ModelUnavailable
from inference.failover import Candidate, Failover
from inference.gateway import Gateway
from inference.lazy import Lazy
from inference.status import ChatStatus

WINDOW = 8192
LISTING_SECONDS = 10


class RemoteChat:
    def __init__(self, config: ChatConfig) -> None:
        if not (config.chat_model or config.base_url):
            # OpenAI lists its models in no useful order, and at very different prices.
            raise ModelUnavailable("OPENAI_API_KEY is set, so ELA_CHAT_MODEL must name one of OpenAI's models.")
        self._config = config
        self._client = connect(config.base_url, config.api_key)
        window = config.context_window or WINDOW
        self._limits = Limits(window, window * 3 // 4, config.model_timeout or TIMEOUT, config.model_retries)
        self._gateways: dict[str, Gateway] = {}
        self._by_agent: dict[str, str] = {str(agent): name for agent, name in config.agent_models.items()}
        self._listed = Lazy(self._first_listed, retry_seconds=10)
        self._fallback = RemoteChat(config.fallback) if config.fallback else None
        self._reserves = [self._fallback._candidate(str(config.fallback_model))] if self._fallback else []
        self._failovers: dict[str, Failover] = {}

    def model(self, agent: str) -> ChatModel:
        if name := self._by_agent.get(agent, self._config.chat_model):
            return self._failover(name)
        if self._listed.value:
            return self._failover(self._listed.value.name)
        self._listed.warm()
        if not self._listed.failure:
            unnamed = _NotYetNamed(self._listed, self._limits.prompt_budget)
            return Failover([Candidate(unnamed, Breaker("The chat model")), *self._reserves])
        if self._reserves:
            return Failover(self._reserves)
        raise ModelUnavailable(self._listed.failure)

    def vision(self) -> ChatModel | None:
        name = self._config.vision_model
        return self._gateway(name) if name else None

    def status(self) -> ChatStatus:
        if self._config.chat_model or self._listed.value or (self._listed.failure and self._reserves):
            return ChatStatus("ready", self.model("").name)
        self._listed.warm()
        if self._listed.failure:
            return ChatStatus("failed", detail=self._listed.failure)
        return ChatStatus("loading", detail="Asking the endpoint for its models.")

    def start(self) -> None:
        if not self._config.chat_model:
            self._listed.warm()

    def stop(self) -> None:
        self._client.close()
        if self._fallback:
            self._fallback.stop()

    def _failover(self, name: str) -> Failover:
        return self._failovers.get(name) or self._failovers.setdefault(
            name, Failover([self._candidate(name), *self._reserves])
        )

    def _candidate(self, name: str) -> Candidate:
        return Candidate(self._gateway(name), Breaker(name))

    def _gateway(self, name: str) -> Gateway:
        return self._gateways.get(name) or self._gateways.setdefault(
            name, Gateway(self._client, name, self._limits, buffered=self._config.is_buffered(name))
        )

    def _first_listed(self) -> Gateway:
        try:
            with named_failures():
                names = [model.id for model in self._client.models.list(timeout=timeout(LISTING_SECONDS)).data]
            return self._gateway(next(name for name in names if "embed" not in name.lower()))
        except ModelUnavailable as error:
            reason = str(error)
        except (StopIteration, AttributeError, TypeError, ValueError):  # the client does not check what it parses
            reason = "It lists no chat model."
        raise ModelUnavailable(f"ELA_CHAT_MODEL is not set, and the endpoint named no model. {reason}")


class _NotYetNamed:
    """Stands in while the endpoint is asked for its models, so that the first turn waits rather than degrades."""

    def __init__(self, gateway: Lazy[Gateway], prompt_budget: int) -> None:
        self._gateway = gateway
        self.prompt_budget = prompt_budget

    @property
    def name(self) -> str:
        return self._gateway.value.name if self._gateway.value else ""

    def stream(self, prompt: Prompt, usage: Usage) -> Iterator[str]:
        yield from self._gateway.get().stream(prompt, usage)

    def parse(self, prompt: Prompt, schema: type[Schema], usage: Usage) -> Schema:
        return self._gateway.get().parse(prompt, schema, usage)
