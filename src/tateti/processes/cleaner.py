"""A program that waits for the end of its input, and then removes the folder that it was given."""

import os
import shutil
import sys
import time

if __name__ == "__main__":
    sys.stdin.read()
    # Windows does not remove an executable until its process has quite ended.
    for _attempt in range(50):
        shutil.rmtree(sys.argv[1], ignore_errors=True)
        if not os.path.exists(sys.argv[1]):
            break
        time.sleep(0.1)
