"""Imports point one way."""

from helpers.study import sources

LAYERS = [
    {"errors", "series", "settings", "inference", "segments", "export", "system", "published"},
    {"data", "features"},
    {"evaluation"},
    {"models", "neural", "deployment"},
    {"study"},
    {"audit", "summaries", "reproduction", "prose"},
    {"plots", "tables"},
    {"book", "report", "cli", "__main__"},
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}


def rank(module):
    return RANK[module.split(".")[1]] if "." in module else 0


def test_a_module_imports_only_from_its_own_layer_and_those_before():
    backward = [
        (module, imported)
        for module in sources.snapshot()
        for imported in sources._imports(module)
        if rank(imported) > rank(module)
    ]
    assert backward == []
