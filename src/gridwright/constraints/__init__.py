"""What setters draw. Each rule is one class in `types/`; what they all share is written once, beside it."""
