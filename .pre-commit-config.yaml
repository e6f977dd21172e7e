# The checks of .ci/run, without the tests. To run them at each commit:
#   scripts/setup dev && .venv/bin/pre-commit install
repos:
  - repo: local
    hooks:
      - id: setup
        name: install the pinned tools
        entry: scripts/setup dev
        language: system
        always_run: true
        pass_filenames: false
        fail_fast: true
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check
        language: system
        files: \.py$
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format
        language: system
        files: \.(py|md)$
        require_serial: true
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: \.py$|^pyproject\.toml$|^constraints\.txt$
        pass_filenames: false
      - id: lint-imports
        name: import-linter
        entry: .venv/bin/lint-imports
        language: system
        files: \.py$|^pyproject\.toml$
        pass_filenames: false
      - id: lint-js
        name: Biome
        entry: scripts/lint-js
        language: system
        files: \.js$|^biome\.jsonc$|^package-lock\.json$
        pass_filenames: false
