from importlib import import_module

from django.apps import AppConfig


class RlConfig(AppConfig):
    name = "rl"
    verbose_name = "Teaching policy"

    def ready(self) -> None:
        import_module("rl.lifecycle")  # connects its receivers
