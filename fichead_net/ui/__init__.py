"""Three front ends over one View (full screen, plain and JSON), and the audit's reports."""
