"""Reasoning about any sum or relation. Such a part is a *tie* here, and its cells are its *members*.

All of it rests on one question, which `revision.revise` answers: which numbers can the members take, when those that
see each other must differ?
"""
