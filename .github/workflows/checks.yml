name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python packaging/bootstrap.py test

  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the system's libraries for Qt
        if: runner.os == 'Linux'
        run: python packaging/bootstrap.py run --version
      - if: runner.os != 'Windows'
        run: python packaging/freeze.py
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress && python packaging/freeze.py --installer
      # An artifact loses links and the right to run, which an archive keeps.
      - run: tar -czf tokenizer-explorer.tar.gz -C dist .
      - uses: actions/upload-artifact@v5
        with:
          name: tokenizer-explorer-${{ runner.os }}
          path: tokenizer-explorer.tar.gz
