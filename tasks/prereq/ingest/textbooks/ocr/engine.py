"""Find and read the lines in a picture of a page, with the PP-OCR models that come in RapidOCR's package."""

from typing import Any, NamedTuple

import numpy as np
from rapidocr import RapidOCR

from prereq.core.threads import cores

_SURE = 0.85  # the mean score of a page that is the right way up
_LEGIBLE = 0.6


class Reading(NamedTuple):
    corners: np.ndarray  # in pixels, clockwise from the top left
    text: str
    score: float


class Engine:
    def __init__(self) -> None:
        import onnxruntime

        self._ocr = RapidOCR(
            params={
                "Global.log_level": "error",
                "Global.use_cls": False,  # a page is turned as a whole, not line by line
                "Global.text_score": 0,
                "Global.max_side_len": 4000,
                # Lines are found as well in a smaller picture, and are then read from the full one.
                "Det.limit_type": "max",
                "Det.limit_side_len": 1280,
                "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
                "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
                "EngineConfig.onnxruntime.intra_op_num_threads": cores(),
                "EngineConfig.onnxruntime.use_cuda": "CUDAExecutionProvider" in onnxruntime.get_available_providers(),
            }
        )

    def read(self, image: np.ndarray) -> tuple[np.ndarray, list[Reading]]:
        """The picture (BGR) turned upright, and its legible lines."""
        best = image, self._read(image)
        is_sideways = sum(_is_tall(each) for each in best[1]) > 0.5 * len(best[1])
        for turns in (1, 3) if is_sideways else (2,):
            if not best[1] or _score(best[1]) > _SURE:
                break
            turned = np.ascontiguousarray(np.rot90(image, turns))
            best = max(best, (turned, self._read(turned)), key=lambda each: _score(each[1]))
        return best[0], [each for each in best[1] if each.score > _LEGIBLE and not _is_tall(each)]

    def _read(self, image: np.ndarray) -> list[Reading]:
        result: Any = self._ocr(image)  # of another type if no line was found
        if getattr(result, "txts", None) is None:
            return []
        return [Reading(*each) for each in zip(result.boxes, result.txts, result.scores, strict=True)]


def _is_tall(reading: Reading) -> bool:
    width, height = np.ptp(reading.corners, axis=0)
    return len(reading.text) > 2 and height > 1.5 * width


def _score(readings: list[Reading]) -> float:
    return sum(each.score for each in readings if not _is_tall(each)) / max(1, len(readings))
