"""The Django project: settings, URLs, the ASGI and Celery applications, and the `ela` command."""
