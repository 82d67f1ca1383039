from importlib import import_module

from django.apps import AppConfig


class OrchestratorConfig(AppConfig):
    name = "orchestrator"
    verbose_name = "Activity"

    def ready(self) -> None:
        import_module("orchestrator.turns.profiling")  # connects its signal
        import_module("orchestrator.turns.learning")  # connects its signal
        import_module("orchestrator.notices.announcing")  # connects its signals
        import_module("learners.paths.progress")  # connects its signals
