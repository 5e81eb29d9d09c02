"""Keys, commitments and shuffles. Every hash and signature has a label of its own."""
