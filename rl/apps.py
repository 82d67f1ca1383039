from django.apps import AppConfig


class RlConfig(AppConfig):
    name = "rl"
    verbose_name = "Teaching policy"
