"""How large a recording may be. Each limit is far above real use."""

MAX_LINE_BYTES = 16 * 2**20
MAX_RECORDING_BYTES = 256 * 2**20
MAX_LINES = 1_000_000
MAX_NESTING = 100
# Over eleven days, and below the Unix time of any date since 2001, even in seconds.
MAX_TIME_MS = 10**9
# Past this many problems in one recording, more of them would tell nobody anything.
MAX_PROBLEMS = 1000
