"""The command line's operations for Python users, returning pandas frames."""
