"""A small local model that points at turns worth a look. Nothing that scores or gates can import it."""
