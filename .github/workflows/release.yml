# Builds the downloads for a tag, and leaves them in a draft of its release.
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
  build:
    strategy:
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    env:
      SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}/asteroids-lab-source.tar.gz
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: cargo install --locked wasm-bindgen-cli --version "$(cargo pkgid wasm-bindgen | sed 's/.*@//')" --bin wasm-bindgen
      - run: cargo install --locked --features cli cargo-about --version 0.9.3
      - run: cargo install --locked zopfli
      - run: tools/package
      - if: runner.os != 'Linux'
        name: Keep one copy of what is the same for all
        run: rm target/download/asteroids-lab{.html,-site.tar.gz,-source.tar.gz}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/download

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
