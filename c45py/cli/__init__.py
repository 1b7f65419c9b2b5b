"""The commands: arguments in, calls, exit status out."""
