"""Players made of code. Each is given what one seat knows, and nothing else."""
