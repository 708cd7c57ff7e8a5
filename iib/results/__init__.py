"""Units, intervals, composites, signatures and the ledger."""
