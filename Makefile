# docs/development.md explains each target and variable.

VENV ?= .venv
export VENV BLENDER
PLANETFALL_NODE_MODULES ?= $(CURDIR)/tests/node_modules
export PLANETFALL_NODE_MODULES

BIN = "$(VENV)/bin"

.PHONY: demo test test-slow test-pure test-blender test-windows test-gui lint bench pictures dist setup node-packages

demo: setup
	mkdir -p out
	$(BIN)/planetfall build examples/apollo15.toml -o out/demo.blend
	$(BIN)/planetfall preview out/demo.blend -o out/demo --sheet-only
	@echo "Open out/demo.blend in Blender. Its contact sheet is in out/demo/."

# The suite starts many Pythons, so their bytecode is kept, outside the source. BLAS threads would crowd the workers.
test: setup node-packages
	PYTHONDONTWRITEBYTECODE= PYTHONPYCACHEPREFIX="$$(cd "$(VENV)" && pwd)/pycache" OPENBLAS_NUM_THREADS=1 \
		$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile -m "not slow" $(ARGS)

test-slow:
	$(MAKE) --no-print-directory test ARGS="-m slow $(ARGS)"

test-pure:
	$(MAKE) --no-print-directory test ARGS="tests/pure $(ARGS)"

# Without --python-exit-code, a Blender that cannot start pytest exits 0. The empty profile keeps the user's out of reach.
test-blender: setup node-packages
	profile=$$(mktemp -d) && trap 'rm -rf "$$profile"' EXIT && BLENDER_USER_RESOURCES=$$profile \
		PYTHONWARNINGS=ignore:config.inicfg $(BIN)/pytest -p pytest-blender --blender-executable tools/blender.sh $(ARGS) -- --factory-startup --python-exit-code 1

test-windows: setup
	.ci/windows_check $(ARGS)

test-gui: setup
	for job in $(or $(ARGS:%=tests/gui/%.py),$$(grep -l '^ui.start' tests/gui/*.py)); do tests/gui/run.sh $$job || exit 1; done

bench: setup
	$(BIN)/python benchmarks/run.py $(ARGS)

pictures: setup
	$(BIN)/python tools/make_pictures.py docs/images

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	tools/typecheck.sh

dist: setup
	$(BIN)/python tools/make_dist.py dist

setup:
	@tools/setup.sh

node-packages:
	@tools/node_packages.sh
