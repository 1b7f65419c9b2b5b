"""What is particular to CSV and TSV files."""
