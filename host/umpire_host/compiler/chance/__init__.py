"""Tables the chance that a form shows, over the few values that reach the dice (docs/odds.md)."""
