"""Folds English plurals."""

from functools import lru_cache

_PAIRS = """
    alveoli:alveolus annuli:annulus antennae:antenna appendices:appendix automata:automaton axes:axis bacteria:bacterium
    bronchi:bronchus calves:calf children:child cilia:cilium criteria:criterion crises:crisis equilibria:equilibrium
    extrema:extremum feet:foot flagella:flagellum foci:focus fungi:fungus genera:genus halves:half helices:helix
    indices:index leaves:leaf lives:life loci:locus matrices:matrix maxima:maximum media:medium mice:mouse
    minima:minimum mitochondria:mitochondrion moduli:modulus momenta:momentum nuclei:nucleus octahedra:octahedron
    ova:ovum phenomena:phenomenon phyla:phylum polyhedra:polyhedron quanta:quantum radii:radius spectra:spectrum
    stimuli:stimulus stomata:stoma taxa:taxon teeth:tooth testes:testis tetrahedra:tetrahedron vertices:vertex
    villi:villus vortices:vortex
"""
# Singulars that the rules would cut, or would not restore.
_REGULAR = """
    abuse alias atlas avalanche bias cache calorie canvas cookie cpu echo fuse gas gpu hero lens menu mosquito movie
    niche potato prairie tomato torpedo trie veto volcano zero
"""
# "Economics" is no plural of "economic".
_UNCHANGED = """
    dynamics economics electronics electrostatics genetics graphics kinetics mechanics news optics physics semantics
    series species statics statistics thermodynamics
"""
_EXCEPTIONS = {
    **dict(pair.split(":") for pair in _PAIRS.split()),
    **{word + ending: word for word in _REGULAR.split() for ending in ("", "s", "es")},
    **{word: word for word in _UNCHANGED.split()},
}
# The first ending that fits is replaced.
_ENDINGS = {
    **{ending: ending for ending in ("ss", "us", "is")},
    **{ending + "es": ending for ending in ("ss", "x", "ch", "sh")},
    **{"auses": "ause", "ouses": "ouse", "uses": "us", "yses": "ysis", "theses": "thesis"},
    **{"ies": "y", "ae": "a", "s": ""},
}


@lru_cache(maxsize=200_000)
def singular(word: str) -> str:
    """Of a lower-case word."""
    if word in _EXCEPTIONS:
        return _EXCEPTIONS[word]
    for ending, replacement in _ENDINGS.items():
        if word.endswith(ending) and len(word) > max(len(ending) + (ending == "ies"), 3):
            return word.removesuffix(ending) + replacement
    return word
