"""Prints the paths of RapidOCR's detector, angle classifier and recogniser, and the recogniser's dictionary, as JSON."""

import json
from importlib.metadata import distribution

import onnx

NAMES = ["PP-OCRv6_det_small", "ch_ppocr_mobile_v2.0_cls_mobile", "PP-OCRv6_rec_small"]


def main() -> None:
    files = [str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}.onnx")) for name in NAMES]
    metadata = {entry.key: entry.value for entry in onnx.load(files[-1]).metadata_props}
    print(json.dumps({"files": files, "dictionary": metadata["character"].splitlines()}))


if __name__ == "__main__":
    main()
