"""What the tutor itself runs on."""

import io

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from kombu.exceptions import OperationalError as BrokerError
from PIL import Image, ImageDraw, ImageFont

from agents.viewer import describe
from domain.vocabulary import Language
from ela.celery import app
from ela.doctor.findings import Findings, failure, ok, warning
from ela.management.base import prepare_database
from ela.monitoring import presence
from inference.chat import ChatModel, Prompt, Usage, estimate_tokens
from inference.config import ChatConfig
from inference.errors import ModelError
from inference.models import embedder, vision_model
from inference.remote_chat import RemoteChat
from knowledge.readers import ocr
from orchestrator.tasks import CHAT_QUEUE, SYNC_QUEUE
from toolbox import sandbox

_FILLER = "This sentence only takes up room in the prompt. "
_SHOWN = "472"


def check_database() -> Findings:
    try:
        prepare_database()
    except CommandError:
        yield failure("The database is not up to date.", "Run `ela migrate`.")
    except DatabaseError as error:
        cause = str(error).splitlines()[0]
        yield failure(f"The database cannot be used: {cause}", "Start it, or correct DATABASE_URL or ELA_DATA_DIR.")
    else:
        yield ok(f"Database: {connection.display_name}, up to date.")


def check_broker() -> Findings:
    if not settings.REDIS_URL:
        yield ok("Broker: none needed, as `ela serve` is its own worker.")
        return
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except BrokerError:
        yield failure("Redis cannot be reached.", "Start it, or correct REDIS_URL.")
    else:
        yield ok("Broker: Redis answers.")
        alive = presence.count_by_role()
        for queue, loss in {CHAT_QUEUE: "no message is answered", SYNC_QUEUE: "nothing is synced or sent"}.items():
            if not alive[queue]:
                yield warning(f"No worker serves the {queue} queue, so {loss}.", "Start `ela worker`.")


def check_embedder() -> Findings:
    try:
        model = embedder()
        size = model.embed(["What is a fixed cost?"]).shape[1]
    except ModelError as error:
        yield failure(f"The embedder does not work: {error}", "See docs/models.md for its download and its settings.")
    else:
        yield ok(f"Embedder: {model.name}, {size} dimensions.")


def check_tesseract() -> Findings:
    languages = ocr.languages()
    fix = "Install it on each worker, and wherever material is ingested: apt install tesseract-ocr tesseract-ocr-spa."
    if not languages:
        yield warning("Tesseract is not installed, so scans and pictures give no text.", fix)
    elif missing := [model for model in ocr.OWN_LANGUAGES.values() if model not in languages]:
        packages = " ".join(f"tesseract-ocr-{model}" for model in missing)
        yield warning(f"Tesseract lacks {', '.join(missing)}, and will misread such scans.", f"apt install {packages}")
    else:
        yield ok(f"Tesseract: reads scans in {', '.join(languages)}.")


def check_sandbox() -> Findings:
    if reason := sandbox.why_unavailable():
        yield warning(
            f"Mathematics, Python and other level B tools are off: {reason}.",
            "On each server and worker: apt install bubblewrap libseccomp2. For containers, see docs/sandbox.md.",
        )
    else:
        yield ok("Sandbox: bubblewrap confines mathematics and Python.")


def check_chat_model() -> Findings:
    config = ChatConfig.read()
    if config.is_off:
        yield ok("Chat model: none, so replies quote the material.")
    elif not config.has_endpoint:
        yield ok("Chat model: the local one, which `ela serve` fetches and starts. Add --local-model to try it.")
    else:
        yield from _check_endpoint("Chat model", config, "OPENAI_BASE_URL, OPENAI_API_KEY and ELA_CHAT_MODEL")
    if config.fallback:
        variables = "ELA_FALLBACK_BASE_URL, ELA_FALLBACK_API_KEY and ELA_FALLBACK_MODEL"
        yield from _check_endpoint("Fallback model", config.fallback, variables)
    elif config.fallback_model or config.fallback_base_url or config.fallback_api_key:
        yield warning("The fallback model is unused.", "It needs ELA_FALLBACK_MODEL, and a chat model on an endpoint.")


def check_vision() -> Findings:
    if model := vision_model():
        yield from _check_sight(model)
    elif ChatConfig.read().vision_model:
        yield warning(
            "ELA_VISION_MODEL is set but unused.", "It needs a chat model on an endpoint: see docs/models.md."
        )
    elif ocr.languages():
        yield ok("Vision model: none, so Tesseract reads the text in students' pictures.")
    else:
        yield warning("Students' pictures cannot be read.", "Set ELA_VISION_MODEL, or install Tesseract.")


def _check_sight(model: ChatModel) -> Findings:
    """Some servers drop a picture without complaint, so the model has to read one."""
    picture, jpeg = Image.new("RGB", (400, 160), "white"), io.BytesIO()
    ImageDraw.Draw(picture).text((40, 40), _SHOWN, "black", ImageFont.load_default(72))
    picture.save(jpeg, "JPEG")
    fix = "Set ELA_VISION_MODEL to a model of this endpoint that takes images."
    try:
        seen = describe(jpeg.getvalue(), "What does it say?", Language.ENGLISH, model, Usage())
    except ModelError as error:
        yield failure(f"The vision model does not answer: {error}", fix)
        return
    if _SHOWN in seen:
        yield ok(f"Vision model: {model.name} reads pictures.")
    else:
        yield failure(f"{model.name} answers, but did not read the test picture.", fix)


def _check_endpoint(role: str, config: ChatConfig, variables: str) -> Findings:
    """The prompt is as long as a turn's may be, because a server that cuts prompts cuts only long ones."""
    usage = Usage()
    try:
        model = RemoteChat(config.model_copy(update={"fallback_model": None})).model("pedagogical")
        request = _FILLER * (model.prompt_budget * 9 // 10 // estimate_tokens(_FILLER))
        "".join(model.stream(Prompt("Reply with the word OK.", request, max_tokens=16), usage))
    except ModelError as error:
        yield failure(f"The {role.lower()} does not answer: {error}", f"Check {variables}.")
        return
    yield ok(f"{role}: {model.name} answers.")
    sent = len(request.split())  # no tokenizer makes fewer tokens than words
    if usage.input_tokens < 0.8 * sent:
        yield warning(
            f"{model.name} counted {usage.input_tokens} tokens of at least {sent} sent, so its server cuts prompts.",
            "Raise the server's context length (Ollama: OLLAMA_CONTEXT_LENGTH) or lower ELA_CONTEXT_WINDOW.",
        )
