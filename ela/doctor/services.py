"""What the tutor itself runs on."""

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from kombu.exceptions import OperationalError as BrokerError

from ela.celery import app
from ela.doctor.findings import Findings, failure, ok, warning
from ela.management.base import prepare_database
from inference.chat import Prompt, Usage, estimate_tokens
from inference.config import ChatConfig
from inference.errors import ModelError
from inference.models import chat_model, embedder
from knowledge.readers import ocr

_FILLER = "This sentence only takes up room in the prompt. "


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
    fix = "Install it wherever material is ingested or synced: apt install tesseract-ocr tesseract-ocr-spa."
    if not languages:
        yield warning("Tesseract is not installed, so scans and pictures give no text.", fix)
    elif missing := [model for model in ocr.OWN_LANGUAGES.values() if model not in languages]:
        packages = " ".join(f"tesseract-ocr-{model}" for model in missing)
        yield warning(f"Tesseract lacks {', '.join(missing)}, and will misread such scans.", f"apt install {packages}")
    else:
        yield ok(f"Tesseract: reads scans in {', '.join(languages)}.")


def check_chat_model() -> Findings:
    config = ChatConfig.read()
    if config.is_off:
        yield ok("Chat model: none, so replies quote the material.")
    elif not config.has_endpoint:
        yield ok("Chat model: the local one, which `ela serve` fetches and starts. Not tried here.")
    else:
        yield from _check_endpoint()


def _check_endpoint() -> Findings:
    """The prompt is as long as a turn's may be, because a server that cuts prompts cuts only long ones."""
    usage = Usage()
    try:
        model = chat_model("pedagogical")
        request = _FILLER * (model.prompt_budget * 9 // 10 // estimate_tokens(_FILLER))
        "".join(model.stream(Prompt("Reply with the word OK.", request, max_tokens=16), usage))
    except ModelError as error:
        yield failure(
            f"The chat model does not answer: {error}", "Check OPENAI_BASE_URL, OPENAI_API_KEY and ELA_CHAT_MODEL."
        )
        return
    yield ok(f"Chat model: {model.name} answers.")
    sent = len(request.split())  # no tokenizer makes fewer tokens than words
    if usage.input_tokens < 0.8 * sent:
        yield warning(
            f"{model.name} counted {usage.input_tokens} tokens of at least {sent} sent, so its server cuts prompts.",
            "Raise the server's context length (Ollama: OLLAMA_CONTEXT_LENGTH) or lower ELA_CONTEXT_WINDOW.",
        )
