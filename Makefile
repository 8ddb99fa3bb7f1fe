# `make` renders the book to _book/ and `make test` runs the tests. Both set up .conda/ first.

CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda \
	|| echo "$${MAMBA_EXE:-$$CONDA_EXE}")
IS_CONDA = $(filter conda conda.exe,$(notdir $(CONDA)))
RUN = "$(CONDA)" run $(if $(IS_CONDA),--no-capture-output) -p "$(CURDIR)/.conda"
READY = .conda/.ready

.PHONY: book test lint env results preview

book: env
	$(RUN) featurebook render

test: env
	$(RUN) pytest

lint: env
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) actionlint

# Quarto searches the whole project, .conda/ included, on every render. A folder of links halves the wait.
preview: env
	mkdir -p _preview/chapters
	for path in _quarto.yml index.qmd chapters/*; do ln -sfn "$(CURDIR)/$$path" "_preview/$$path"; done
	cd _preview && $(RUN) quarto preview $(CHAPTER) --to html

# Refresh the committed paper. Naming Wafer rules out the fallback to GunPoint.
results: env
	$(RUN) featurebook render Wafer
	cp _book/paper.pdf _book/results/* results/

env: $(READY)

$(READY): environment.yml pyproject.toml
	@test -n "$(CONDA)" || { \
		echo "featurebook needs micromamba, mamba or conda, and found none." >&2; \
		echo "Get micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2; \
		exit 1; }
	if test -d .conda/conda-meta; \
	then "$(CONDA)" env update $(if $(IS_CONDA),,--yes) -p "$(CURDIR)/.conda" -f environment.yml; \
	else "$(CONDA)" env create --yes -p "$(CURDIR)/.conda" -f environment.yml; fi
	$(RUN) python -c "from helpers.features import extract; extract([range(1, 31)])"  # compiles the features
	$(RUN) python -c "from helpers.models import LedgerClassifier as L; x = range(30); \
		L().fit([x, x[::-1]], [0, 1]).explain(x)"  # and the ledger
	touch $@
