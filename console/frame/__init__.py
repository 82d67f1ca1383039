"""What every section of the console shares: who sees what, base classes, navigation and exports."""
