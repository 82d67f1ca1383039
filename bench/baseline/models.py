from django.db import models


class Line(models.Model):
    text = models.TextField()
    objects = models.Manager["Line"]()

    def __str__(self) -> str:
        return self.text
