"""Every benchmark, each in a process of its own: python -m tests.benchmarks [NAME...]

The peers tokie, rustbpe and gigabpe are measured if they are installed.
"""

import os
import subprocess
import sys

WITH_A_WINDOW = ("launch", "keystrokes", "stalls", "frames", "memory")

for name in sys.argv[1:] or (
    *WITH_A_WINDOW,
    "encoding",
    "long_texts",
    "counting",
    "conversations",
    "reading",
    "diffing",
    "checking",
    "embeddings",
    "training",
):
    needs_screen = name in WITH_A_WINDOW and sys.platform == "linux" and "DISPLAY" not in os.environ
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"] * needs_screen
    print(f"\n== {name}", flush=True)
    subprocess.run([*screen, sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
