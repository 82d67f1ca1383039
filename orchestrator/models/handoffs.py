from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from courses.models import InboxItem, Person
from orchestrator.models.conversations import Conversation
from orchestrator.models.outbox import OutboxItem
from storage.fields import EncryptedTextField

CONSENT_VERSION = 2  # raise it when what is shared, or with whom, changes


class Handoff(models.Model):
    """A conversation, as it stood at one moment, that a student passed to the course's teachers."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="handoffs")
    last_turn = models.PositiveIntegerField("number of the last turn shared", default=0)
    note = EncryptedTextField(blank=True)
    wellbeing = models.BooleanField("signs of self-harm in the note", default=False)
    created_at = models.DateTimeField("consented at", default=timezone.now)
    consent_version = models.PositiveSmallIntegerField(default=CONSENT_VERSION)
    withdrawn_at = models.DateTimeField(null=True)
    item = models.OneToOneField(InboxItem, models.SET_NULL, null=True, related_name="handoff")  # staff's only way in

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Hand-off {self.pk}"


class TeacherReply(models.Model):
    handoff = models.ForeignKey(Handoff, models.CASCADE, related_name="replies")
    author = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")  # the reply is the student's
    text = EncryptedTextField()
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)
    notification = models.OneToOneField(OutboxItem, models.SET_NULL, null=True, related_name="reply")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Reply to {self.handoff}"


@receiver(post_delete, sender=Handoff)
def _delete_inbox_item(instance: Handoff, **_: object) -> None:
    if instance.item_id:
        InboxItem.objects.filter(pk=instance.item_id).delete()


@receiver(post_delete, sender=TeacherReply)
def _delete_notification(instance: TeacherReply, **_: object) -> None:
    if instance.notification_id:
        OutboxItem.objects.filter(pk=instance.notification_id).delete()
