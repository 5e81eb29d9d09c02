"""The full-screen front end, in layers: the toolkit, the widgets, the pages, and the front."""
