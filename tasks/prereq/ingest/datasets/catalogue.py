"""The public data sets: who made them, and on what terms."""

from dataclasses import dataclass

BASE_URL = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Dataset:
    summary: str
    credit: str
    terms: str
    repository: str  # OWNER/NAME/COMMIT

    def notice(self) -> str:
        project, commit = self.repository.rsplit("/", 1)
        source = f"https://github.com/{project}/tree/{commit}"
        return f"{self.summary}.\n\n- Credit: {self.credit}\n- Terms: {self.terms}\n- Source: {source}\n"


_GKROM = "wisejw/GKROM/1880f5988107d3f332c40bd1fa056bae4f34621b"
_NON_COMMERCIAL = "CC BY-NC-SA 4.0: give credit, no commercial use, share alike."

DATASETS = {
    "university-course": Dataset(
        "Computer science concepts and the descriptions of university courses",
        "Labelled by 13 annotators for Liang et al. 2017. Indexed by the authors of GKROM.",
        f"{_NON_COMMERCIAL} GKROM's additions state no licence.",
        _GKROM,
    ),
    "lecturebank": Dataset(
        "Language processing concepts and the text of lecture slides",
        "LectureBank, by Li et al. 2019 and 2020 (Yale LILY). Indexed by the authors of GKROM.",
        "No licence is stated, so ask its authors before you share it or build on it. The slides are their lecturers'.",
        _GKROM,
    ),
    "mooc": Dataset(
        "Computer science concepts and lecture videos, without their transcripts",
        "Labelled by Liang et al. 2017 and Roy et al. 2019. Indexed by the authors of GKROM.",
        f"{_NON_COMMERCIAL} GKROM's additions state no licence.",
        _GKROM,
    ),
    "al-cpl": Dataset(
        "Four collections of Wikipedia concepts: data mining, geometry, physics and precalculus",
        "AL-CPL, by Liang et al. 2018, which extends the labels of Wang et al. 2016.",
        _NON_COMMERCIAL,
        "harrylclc/AL-CPL-dataset/11397eaa3ea01c5e06fefcfc1c02a84f21164081",
    ),
}
