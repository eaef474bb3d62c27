# Runs the tests on the three systems. A tag also builds the wheels and the downloads, which are
# then among that run's artifacts.
name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.x"] # the oldest that Tateti takes, and the newest
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y fonts-noto-color-emoji graphviz
      - run: python -m pip install ".[test]"
      - run: python -m pytest -n auto

  wheels:
    if: github.ref_type == 'tag'
    needs: tests
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: pipx run cibuildwheel --output-dir dist # its settings are in pyproject.toml
      - if: runner.os == 'Linux'
        run: pipx run build --sdist
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ runner.os }}
          path: dist/
          if-no-files-found: error

  downloads:
    if: github.ref_type == 'tag'
    needs: tests
    strategy:
      fail-fast: false
      matrix:
        # A download for Linux runs only on systems as new as the one that built it.
        system: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[bundle]"
      - run: python tools/bundle.py
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y fonts-noto-color-emoji xdotool xvfb
          xvfb-run -a python .ci/download.py dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: download-${{ runner.os }}
          path: dist/
          if-no-files-found: error
