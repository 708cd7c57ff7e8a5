"""A receipt for every job and a lesson for every miss, from observed events alone."""
