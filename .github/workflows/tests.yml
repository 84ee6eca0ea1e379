name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # some tests run earlier releases
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[dev]"
      - run: gorilla-tui simulate
      - run: python -m pytest -n 2
      - run: python -m pytest -n 2 -m slow
      - run: python .ci/check_source.py
      - uses: browser-actions/setup-chrome@v2
        if: runner.os == 'Linux'
        id: chrome
        with:
          install-dependencies: true
      - name: The pretend Wi-Fi and the browsers, which need root
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq iproute2 dnsutils nftables webkit2gtk-driver xvfb xterm zbar-tools
          sudo ln -sf "$CHROME" /usr/local/bin/chromium
          npm --prefix .ci install
          sudo --preserve-env=CI "$(command -v python)" -m pytest -n 2 tests/wifi tests/browsers
        env:
          CHROME: ${{ steps.chrome.outputs.chrome-path }}
