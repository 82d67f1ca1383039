"""What the tutor must tell other systems: kept in the database, and tried again until it is through."""
