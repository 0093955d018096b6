"""The [gkrom] table of prereq.toml."""

from pydantic import Field, PositiveInt

from prereq.core.settings.section import Section


class GkromSettings(Section):
    steps: int = Field(default=150, ge=1, description="Adam steps, each over the whole graph")
    learning_rate: float = Field(default=1e-2, gt=0, le=1)
    dropout: float = Field(default=0.2, ge=0, lt=1)
    widths: tuple[PositiveInt, PositiveInt] = Field(default=(64, 64), description="Outputs of the two graph layers")
    containment_weight: float = Field(default=0.5, ge=0, description="The paper's alpha; 0 switches that task off")
    dependency_weight: float = Field(default=0.5, ge=0, description="The paper's beta; 0 switches that task off")
    pmi_threshold: float = Field(default=0.0, description="A concept-concept edge needs a higher PMI")
    tfidf_threshold: float = Field(default=0.0, ge=0, description="A document-concept edge needs a higher TF-IDF")
    cosine_threshold: float = Field(default=0.5, le=1, description="A document-document edge needs a higher cosine")
    neighbours: int = Field(default=10, ge=0, description="The most edges of each kind that a node listens to")
