"""The front ends that work a line at a time: plain sentences, and JSON for programs."""
