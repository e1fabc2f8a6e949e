# Every target sets up what it needs. `make help` lists the targets.

PYTHON ?= python3
BIN := .venv/bin
LAB := $(BIN)/dominolab
STUDIES := first-player blank-opening chip-value handicap tile-value luck restricted-play habits readings

.PHONY: help install new-venv play report simulate replay turns tournament train learn compare sweep tune log advise review
.PHONY: $(STUDIES) new check findings weights networks strengths test test-all lint lint-js bench clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z].*:.*## / {printf "  make %-12s %s\n", $$1, $$2}' Makefile
	@echo "  make STUDY        Run one study: $(STUDIES)"
	@echo "Variables: $(VARIABLES), and ARGS for any other option."
	@echo "Example: make compare SET=market_prices=0,0,1,1,2 GAMES=100k"

# ---- Installing

# $(call version_of,COMMAND) is the version of a Python, such as 3.12. It is empty if that one is missing or too old.
version_of = $(shell $(1) -c 'import sys; v = sys.version_info[:2]; v >= (3, 11) and print("%d.%d" % v)' 2>/dev/null)
# PYTHON may be a path with spaces, which needs quotes, or a command with arguments, which must have none.
PYTHON_COMMAND = $(if $(shell command -v "$(PYTHON)"),"$(PYTHON)",$(PYTHON))

# .venv is made again if its Python is missing or too old, or if PYTHON= asks for another version.
VENV_VERSION := $(call version_of,$(BIN)/python)
ifeq ($(VENV_VERSION),)
    NEW_VENV := new-venv
else ifeq ($(origin PYTHON),command line)
    ifneq ($(VENV_VERSION),$(call version_of,$(PYTHON_COMMAND)))
        NEW_VENV := new-venv
    endif
endif

# The strict editable install links each file, so it is made again when the list of files changes.
SOURCE_FILES := $(sort $(shell find app reports analyses strategies sim examples/games docs -type f -not -path '*/__pycache__/*'))
INSTALLED := .venv/installed-$(firstword $(shell echo $(SOURCE_FILES) | cksum))
PIP_INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --config-settings editable_mode=strict --editable

$(BIN)/pip: $(NEW_VENV)
	@test -n "$(call version_of,$(PYTHON_COMMAND))" || { \
		echo "Dominolab needs Python 3.11 or later, and $(PYTHON) is: $$($(PYTHON_COMMAND) --version 2>&1)" >&2; \
		echo "Name another, as in: make install PYTHON=python3.11" >&2; exit 1; }
	$(PYTHON_COMMAND) -m venv --clear .venv

$(INSTALLED): pyproject.toml $(NEW_VENV) | $(BIN)/pip
	@echo "Installing Dominolab in .venv ..."
	@$(PIP_INSTALL) .
	@rm -f .venv/installed-*
	@touch $@

.venv/extra-%: pyproject.toml $(NEW_VENV) | $(INSTALLED)
	@echo "Installing the $* tools ..."
	@$(PIP_INSTALL) ".[$*]"
	@touch $@

install: $(INSTALLED) ## Install the dominolab command in .venv/bin

# ---- Commands

# Each of these variables becomes the option of its name, GAMES as --games. An empty one leaves the command's default.
export OPTION_VARIABLES := GAMES SEED PLAYERS RULES SET WITH JOBS OUT
VARIABLES := GAME $(OPTION_VARIABLES) VARY GOALS SEATS METRIC NAME FOLDER FILE RECORD TURN HAND MARKET

# Some systems keep the computer's name in NAME.
ifeq ($(origin NAME),environment)
    NAME :=
endif

# They travel through the environment, as they were typed: `value` stops Make from expanding a $ in them.
$(foreach name,$(VARIABLES),$(eval override $(name) := $$(value $(name))))
export $(VARIABLES)
unexport ARGS

RUN := $(BIN)/python scripts/make_options.py $(LAB)
GAME_OR_DEFAULT := "$${GAME:-euronimoes}"

report: $(INSTALLED) ## Run every study, and write out/report/index.html
	@$(RUN) report $(if $(GAME),"$$GAME") $(value ARGS)

play: $(INSTALLED) ## Play in the browser, with hints, a tutor and reviews
	@$(RUN) play $(if $(GAME),"$$GAME") $(value ARGS)

simulate: ## Play a batch of games
replay: ## Show a game of that batch, turn by turn
turns: ## Make a table of every turn, in the file OUT
tournament: ## Play strategies against each other
train: ## Fit tuned's weights to some rules
learn: ## Teach expert some rules
compare: ## Show what SET or RULES changes
sweep: ## Take settings over values, as in VARY=start_chips=0/1/2/3
tune: ## Search settings for the goals in the file GOALS
advise: ## Rank the moves after TURN turns of the game in RECORD, or those of an opening HAND

compare sweep tune: OPTION_VARIABLES += SEATS METRIC NAME
sweep: OPTION_VARIABLES += VARY
tune: OPTION_VARIABLES += GOALS
advise: OPTION_VARIABLES += RECORD TURN HAND MARKET

simulate replay turns tournament train learn compare sweep tune advise: $(INSTALLED)
	@$(RUN) $@ $(GAME_OR_DEFAULT) $(value ARGS)

log: OPTION_VARIABLES := OUT
log: $(INSTALLED) ## Put every experiment, or those in FOLDER, on one page
	@$(RUN) log $(if $(FOLDER),"$$FOLDER") $(value ARGS)

review: OPTION_VARIABLES += GAME
review: export FILES_VARIABLE := RECORD
review: $(INSTALLED) ## Grade every decision of the game in RECORD, or of a season, as in RECORD="games/*.txt"
	@$(RUN) review $(value ARGS)

new: OPTION_VARIABLES :=
new: $(INSTALLED) ## Write a GAME (block, euronimoes or mexican-train) to edit, in FILE
	@$(RUN) new "$${GAME:-block}" "$${FILE:-mine.py}" $(value ARGS)

check: OPTION_VARIABLES := RULES SET
check: $(INSTALLED) ## Look for mistakes in a game of your own, as in GAME=mine.py
	@$(RUN) check "$${GAME:-mine.py}" $(value ARGS)

$(STUDIES): $(INSTALLED)
	@$(RUN) study $@ $(GAME_OR_DEFAULT) $(value ARGS)

# ---- Reproducing what the project ships

findings: $(INSTALLED) ## Write docs/findings.md from the report and the example of tune; ARGS=report or tune for one
	$(BIN)/python scripts/write_findings.py $(value ARGS)

weights: $(INSTALLED) ## Reproduce the shipped weights
	$(LAB) train euronimoes --force --from-scratch --games 10M --out strategies/games/euronimoes/tuned-2.toml
	$(LAB) train trominii --force --from-scratch --games 8M --out strategies/games/trominii/tuned-2.toml
	$(LAB) train all-fives --force --from-scratch --games 24M --out strategies/games/all_fives/tuned-2.toml
	$(LAB) train all-fives --force --from-scratch --games 10M --seats 3 --out strategies/games/all_fives/tuned-3.toml
	$(LAB) train all-fives --force --from-scratch --games 10M --seats 4 --out strategies/games/all_fives/tuned-4.toml

# $(call network,FOLDER,NAME) is a shipped network, and $(call learn,FOLDER,NAME) the start of its command.
network = strategies/games/$(1)/expert-$(2).npz
learn = $(LAB) learn $(1) --force --seed 1 --out $(call network,$(1),$(2))

networks: $(INSTALLED) ## Train the shipped networks afresh
	$(call learn,euronimoes,2) --games 4M --from-scratch
	$(call learn,euronimoes,3) --games 80k --seats 3 --start $(call network,euronimoes,2)
	$(call learn,euronimoes,4) --games 50k --seats 4 --start $(call network,euronimoes,3)
	$(call learn,trominii,2) --games 800k --from-scratch
	$(call learn,trominii,4) --games 50k --seats 4 --start $(call network,trominii,2)
	$(call learn,all_fives,2) --games 1500k --from-scratch
	$(call learn,all_fives,3) --games 250k --seats 3 --from-scratch
	$(call learn,all_fives,4) --games 250k --seats 4 --from-scratch
	$(call learn,all_fives,teams) --games 250k --seats 4 --set teams=true --from-scratch
	$(call learn,all_fives,classic-2) --games 100k --rules classic --from-scratch
	$(call learn,all_fives,classic-3) --games 50k --rules classic --seats 3 --from-scratch
	$(call learn,all_fives,classic-teams) --games 50k --rules classic --seats 4 --set teams=true --from-scratch
	$(call learn,all_fives,block-2) --games 200k --rules block --from-scratch
	$(call learn,all_fives,block-3) --games 400k --rules block --seats 3 --from-scratch
	$(call learn,all_fives,block-4) --games 200k --rules block --seats 4 --from-scratch
	rm -rf strategies/games/*/practised
	$(BIN)/python scripts/ship_practice.py

strengths: $(INSTALLED) ## Measure the play page's opponents again
	$(BIN)/python scripts/measure_strengths.py

# ---- Developing

# Many tests start a Python of their own, which takes seconds longer if it may keep no bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test: $(INSTALLED) .venv/extra-dev ## Run the tests, less the slowest end-to-end checks
	$(PYTEST) -m "not slow"

test-all: $(INSTALLED) .venv/extra-dev ## Run every test
	$(PYTEST)

lint: $(INSTALLED) .venv/extra-dev ## Check style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --package dominolab
	$(BIN)/lint-imports

node_modules/installed: package.json
	npm install --silent --no-audit --no-fund --no-package-lock
	@touch $@

lint-js: node_modules/installed ## Check the style and types of the pages' JavaScript; it needs Node.js
	npm run --silent lint

bench: $(INSTALLED) ## Measure speed and memory against their targets
	-@$(MAKE) --no-print-directory .venv/extra-bench
	$(BIN)/python benchmarks/bench.py $(value ARGS)

clean: ## Remove the install and the tools' caches; results in out/ are kept
	rm -rf .venv node_modules build dist *.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache .import_linter_cache
