"""rapid.py IMAGE...: reads each with RapidOCR at its defaults, and prints its lines as `docent scan --json` does."""

import json
import os
import sys

from rapidocr import RapidOCR


def main() -> None:
    # Left to itself, onnxruntime starts a thread on each core of the machine, whatever taskset allows.
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    engine = RapidOCR(params=None if allowed == os.cpu_count() else {"EngineConfig.onnxruntime.intra_op_num_threads": allowed})
    for image in sys.argv[1:]:
        texts = getattr(engine(image), "txts", None) or ()
        print(json.dumps({"lines": [{"text": text} for text in texts]}))


if __name__ == "__main__":
    main()
