"""C4.5 written to be read, not to be fast: the yardstick for the compiled engine.

It shares no code with the engine and takes no shortcut. Start at `reference.learning.learn`.
"""
