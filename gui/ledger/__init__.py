"""The ledger: a row for each paper."""
