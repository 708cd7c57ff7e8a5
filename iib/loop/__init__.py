"""The live loop: signals in, commands out, with no clock, file, network or randomness of its own."""
