"""Turns the man pages into plain text. It knows the part of the mdoc language that they use.

Users may have neither mandoc nor groff, and PyPI has no renderer. A test holds this one to mandoc.
"""
