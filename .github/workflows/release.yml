name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          # The container has an older glibc than the runner, so its binaries run on more systems.
          - { runner: ubuntu-24.04, system: linux-x86_64, container: "rust:1.95-bookworm" }
          - { runner: ubuntu-24.04-arm, system: linux-aarch64, container: "rust:1.95-bookworm" }
          - { runner: macos-latest, system: macos-aarch64 }
          - { runner: macos-15-intel, system: macos-x86_64 }
          - { runner: windows-latest, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - if: matrix.container
        run: apt-get update && apt-get install --yes pipx
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: .ci/archive "slidec-$GITHUB_REF_NAME-${{ matrix.system }}"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/archives/*.tar.gz
      - run: pipx run maturin build --release --locked --out wheels
      - if: matrix.system == 'linux-x86_64'
        run: pipx run maturin sdist --out wheels
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.system }}
          path: wheels/*
      - run: npm ci --ignore-scripts && npm run package-with-binary -- ../../target/archives/*/slidec${{ runner.os == 'Windows' && '.exe' || '' }}
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v7
        with:
          name: vsix-${{ matrix.system }}
          path: editors/vscode/*.vsix

  javascript:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - run: mkdir artifacts && crates/slide-wasm/build && crates/slide-playground/build
      - run: npm ci --ignore-scripts && npm pack --pack-destination ../../artifacts
        working-directory: crates/slide-wasm
      - run: npm ci --ignore-scripts && npm run build && tar -czf "../../artifacts/playground-$GITHUB_REF_NAME.tar.gz" -C dist .
        working-directory: editors/web
      - uses: actions/upload-artifact@v7
        with:
          name: javascript
          path: artifacts/*

  # On any other system, this extension finds an installed slidec.
  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci --ignore-scripts && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v7
        with:
          name: vsix
          path: editors/vscode/slide.vsix

  publish:
    needs: [binary, javascript, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
