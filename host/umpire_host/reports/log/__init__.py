"""A game's log: its export, its replay and its after-action report (docs/log.md, docs/log-format.md)."""
