from rest_framework import serializers


class TextField(serializers.CharField):
    """DRF's own field would take a number for text."""

    def to_internal_value(self, data: object) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)
