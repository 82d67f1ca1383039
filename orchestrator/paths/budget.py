"""What all the model calls for one path may use."""

import json
import math
import time
from dataclasses import dataclass, field

from inference.chat import Prompt, Schema, estimate_tokens
from inference.errors import ModelError
from inference.messages import TOKENS_PER_MESSAGE
from inference.models import chat_model
from orchestrator.engine import Step

MOST_TOKENS = 5000
TRIES = 2  # the gateway asks once more when an answer ignores the schema


class OverBudget(ModelError):
    pass


@dataclass
class Budget:
    last_start: float = math.inf  # on the monotonic clock: no call begins later
    left: int = MOST_TOKENS
    overrun: float = field(default=1, repr=False)  # the most that a call has cost, against its estimate

    def ask(self, agent: str, prompt: Prompt, schema: type[Schema], step: Step, *, keep: int = 0) -> Schema:
        """Makes the call only if its worst case leaves `keep` tokens. Raises `ModelError`."""
        model, estimate = chat_model(agent), _most_tokens(prompt, schema)
        reserved = math.ceil(TRIES * estimate * self.overrun)
        if time.monotonic() > self.last_start:
            raise OverBudget("The path's time is used up.")
        if reserved + keep > self.left:
            raise OverBudget("The path's tokens are used up.")
        self.left -= reserved  # and stays so while a call that timed out is still running
        try:
            return model.parse(prompt, schema, step.usage)
        finally:
            used = step.usage.input_tokens + step.usage.output_tokens
            self.left += reserved - used
            self.overrun = max(self.overrun, used / estimate)


def _most_tokens(prompt: Prompt, schema: type[Schema]) -> int:
    sent = estimate_tokens(prompt.rules + prompt.request + json.dumps(schema.model_json_schema()))
    return sent + 2 * TOKENS_PER_MESSAGE + prompt.max_tokens
