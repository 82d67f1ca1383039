"""Course material: reading files, cutting them into passages, and searching those."""
