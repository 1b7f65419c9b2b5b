"""What every command shares: options, help, output and exit status."""
