"""Games and audits in words: as sentences, as text, as JSON and as a web page."""
