"""How a tool or a prompt is declared, and how its arguments are checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, get_type_hints

from django.utils.translation import gettext as _
from pydantic import BaseModel, StringConstraints, ValidationError

from chat.api.problems import Problem
from chat.mcp.caller import Caller

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, pattern=r"^[^\x00]*$")]


class Arguments(BaseModel, extra="forbid"):
    """A misspelt or made-up argument is refused, so that nobody believes that it was heeded."""


@dataclass(frozen=True)
class Offer:
    """Its name, arguments and result are its function's. Its texts are English until they are listed."""

    function: Callable[[Caller, Any], BaseModel]
    title: str
    description: str
    is_for: Callable[[Caller], bool] = lambda caller: True
    is_free: bool = True  # it changes nothing, and uses no message

    @property
    def name(self) -> str:
        return self.function.__name__

    def input_schema(self) -> dict[str, Any]:
        schema = self._model("arguments").model_json_schema()
        schema.pop("description", None)
        for field in schema["properties"].values():
            if "description" in field:
                field["description"] = _(field["description"])
        return schema

    def output_schema(self) -> dict[str, Any]:
        return self._model("return").model_json_schema(mode="serialization")

    def call(self, caller: Caller, given: Mapping[str, Any] | None) -> BaseModel:
        try:
            arguments = self._model("arguments").model_validate(given or {})
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, each['loc']))[:40]}: {each['msg']}" for each in error.errors()[:5])
            raise Problem(400, "invalid", _("These arguments do not fit: %(faults)s") % {"faults": faults}) from None
        return self.function(caller, arguments)

    def _model(self, name: str) -> type[BaseModel]:
        model: type[BaseModel] = get_type_hints(self.function)[name]
        return model
