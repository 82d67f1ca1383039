import os
from typing import cast

import httpx2
from django.urls import path
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bench.baseline.models import Line

_model = httpx2.Client(base_url=os.environ["OPENAI_BASE_URL"], trust_env=False)


def _ask(text: str) -> str:
    answer = _model.post("/chat/completions", json={"messages": [{"role": "user", "content": text}]})
    return str(answer.json()["choices"][0]["message"]["content"])


def _keep(text: str) -> Line:
    line = Line(text=text)
    line.save()
    return line


class BareView(APIView):
    authentication_classes = []
    permission_classes = []
    renderer_classes = [JSONRenderer]

    def post(self, request: Request) -> Response:
        question = _keep(cast(dict[str, str], request.data)["message"])
        draft = _keep(_ask(question.text))
        reply = _keep(_ask(draft.text))
        return Response({"status": "done", "reply": reply.text, "conversation": None, "degraded": False})


urlpatterns = [path("api/v1/turns", BareView.as_view())]
