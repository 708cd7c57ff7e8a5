"""The judge: a recording in, probes out."""
