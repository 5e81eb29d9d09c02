"""Files: transcripts, private state and settings. docs/files.md describes them."""
