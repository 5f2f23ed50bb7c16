"""The sweep: healthy, noisy queue managers, and the same with one planted fault each.

`site` makes the records and `faults` spoils them. Neither reads the model's bounds.
"""
