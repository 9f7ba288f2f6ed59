"""The four kinds as text: on one line, and drawn in boxes."""
