"""The tasks and the rubric."""
