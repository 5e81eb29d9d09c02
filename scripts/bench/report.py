"""A line of the benchmark's report: our figure, what it is held to, and the verdict."""


def row(measure: str, ours: float, peer: float, unit: str, most: float) -> None:
    verdict = "met" if ours <= most * peer else "MISSED"
    figures = f"{ours:8.1f} {peer:8.1f} {unit:<4} {ours / peer:5.2f}"
    print(f"{measure:<50}{figures}  at most {most:g}: {verdict}", flush=True)
