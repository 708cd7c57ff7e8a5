"""From what the visitor said to an act on one card, or a question back."""
