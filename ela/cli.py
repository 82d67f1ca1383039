"""The `ela` command."""

import io
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from pydantic import ValidationError

from inference.config import ChatConfig, EmbeddingConfig
from inference.errors import ModelUnavailable

HELP = """\
usage: ela COMMAND [options]

  demo                     run the tutor with two demo courses
  serve                    run the tutor
  worker                   run a Celery worker
  scheduler                start periodic work, so that the workers need not
  doctor                   check the set-up and name each fix
  backup FILE              write the database to a file, without the keys
  restore FILE             fill an empty database from a backup
  keys new|status|rotate   make, count and replace encryption keys
  moodle sync [COURSE...]  read courses, people and material from Moodle
  course add CODE          add a course that needs no Moodle
  token USERNAME COURSE    print a bearer token
  lti link                 print a link that registers the tutor as an LTI tool
  webhook secret           print the secret that signs webhook calls
  audit verify [HEAD]      verify the log of accesses to learner data
  ingest COURSE PATH...    index files and folders
  extract FILE             print a file's text
  search COURSE            search the material (JSON lines in and out)
  questions ACTION COURSE  import, list and release practice questions
  graded ACTION COURSE     declare graded work that is not in Moodle
  mastery ACTION COURSE    refit or rebuild mastery
  risk ACTION [COURSE]     score students now, list the alerts, or refit the model
  xapi ACTION COURSE       manage the credentials of outside activities
  policy ACTION [COURSE]   show, set, save, restore, reset or age a teaching policy
  simulate WORLD           run the policy on simulated students
  evaluate WHAT            measure retrieval, answers, tracing, risk or the policy
  classify                 read messages as the tutor would (JSON lines in and out)

`ela COMMAND --help` lists a command's options, and `ela help` lists Django's own commands too."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # results hold accents, whatever the terminal's locale
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(HELP)
        return
    _check_settings(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ela.settings"))
    try:
        execute_from_command_line(["ela", *sys.argv[1:]])
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _check_settings(module: str) -> None:
    """A wrong setting gets one line, without its value, which may be a secret."""
    try:
        import_module(module)
        ChatConfig.read()
        EmbeddingConfig.read()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]) if problem["loc"] else "settings"
        sys.exit(f"{name if name.isupper() else f'ELA_{name.upper()}'}: {problem['msg']}")
    except ModelUnavailable as error:
        sys.exit(str(error))
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Cannot start: {error}")
