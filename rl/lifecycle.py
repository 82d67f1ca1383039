"""A course's policy begins and ends with the course."""

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from courses.models import Course
from rl.models import Policy
from rl.sharing import withdraw


@receiver(post_save, sender=Course)
def give_a_policy(instance: Course, created: bool, raw: bool, **_: object) -> None:
    if created and not raw:
        Policy.objects.create(course=instance)


@receiver(pre_delete, sender=Course)
def take_back_its_evidence(instance: Course, **_: object) -> None:
    withdraw(instance)
