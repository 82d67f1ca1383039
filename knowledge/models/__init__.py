from knowledge.models.material import Document, Passage, Refusal

__all__ = ["Document", "Passage", "Refusal"]
