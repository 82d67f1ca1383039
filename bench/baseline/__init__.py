"""What a turn is compared with: a bare DRF view that makes two model calls and three inserts."""
