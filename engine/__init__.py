"""The cards, the rules and the bots.

This package does no I/O and reads no clock. It is not a public API, so any name may change.
"""
