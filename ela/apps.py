from django.apps import AppConfig


class ElaConfig(AppConfig):
    name = "ela"

    def ready(self) -> None:
        from ela.celery import app

        app.set_default()  # tasks are sent from many threads, and Celery's current app is per thread
