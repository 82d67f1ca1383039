from celery import Celery

app = Celery("ela", include=["orchestrator.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
