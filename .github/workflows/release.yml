name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs a C library at least as new as its builder's.
          - { system: ubuntu-24.04, name: linux }
          - { system: windows-latest, name: windows, suffix: .exe }
          - { system: macos-latest, name: macos-apple-silicon }
          - { system: macos-15-intel, name: macos-intel }
    defaults:
      run:
        shell: bash
    env:
      NAME: gorilla-tui-${{ matrix.name }}
      PROGRAM: gorilla-tui${{ matrix.suffix }}
      SKIP_CYTHON: "1" # zeroconf has no wheel for Intel Macs
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install ".[one-file]"
      - run: pyinstaller .ci/gorilla-tui.spec
      - name: Add the licences of the libraries inside Python, which its installers leave out
        run: |
          tag=v$(python -c 'import platform; print(platform.python_version())')
          curl -fsS "https://raw.githubusercontent.com/python/cpython/$tag/Doc/license.rst" \
            >>dist/LICENCES.txt
      - name: Try it
        run: |
          python -m pip install -e ".[dev]"
          GORILLA_PROGRAM=dist/$PROGRAM python -m pytest tests/one_file/test_by_itself.py
      - name: Pack it with its licences, in an archive that keeps the right to run it
        run: |
          mkdir release
          cd dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../release/$NAME.zip" "$PROGRAM" LICENCES.txt
          else
            tar -czf "../release/$NAME.tar.gz" "$PROGRAM" LICENCES.txt
          fi
      - if: runner.os == 'Linux'
        run: python -m pip wheel --no-deps --wheel-dir release .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: release/*

  attach:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: release
      - name: Attach them to the tag's release, which is made if there is none
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload --clobber "$GITHUB_REF_NAME" release/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
