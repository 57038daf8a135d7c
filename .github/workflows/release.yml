# Builds the packages for Linux, Windows, macOS and the web from a tag such as v0.1.0, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  MINIKAFKA_HOME: ${{ github.server_url }}/${{ github.repository }}

jobs:
  linux-windows-web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/minikafka/qt-*
          key: qt-${{ hashFiles('resources/toolchain/*') }}
      - name: Name the maintainer of the .deb
        run: |
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR_ID+$GITHUB_ACTOR@users.noreply.github.com"
      - run: ./run test
      - run: ./run web # First, so that the other packages include it.
      - run: ./run package
      - run: ./run windows
      - run: cd build && zip --quiet --recurse-paths "packages/minikafka-${GITHUB_REF_NAME#v}-web.zip" web
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages/*
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: build/web

  macos:
    needs: linux-windows-web
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: brew install ninja qt boost tl-expected snappy lz4 zstd qrencode librdkafka openssl
      - uses: actions/download-artifact@v4
        with:
          name: web
          path: build/web
      - run: |
          cmake --preset release -DCMAKE_PREFIX_PATH="$(brew --prefix)" -DMINIKAFKA_TESTS=OFF
          cmake --build --preset release
          build/minikafka check
          resources/packaging/make-mac-image build "build/packages/minikafka-${GITHUB_REF_NAME#v}-macos-arm64.dmg"
      - uses: actions/upload-artifact@v4
        with:
          name: packages-macos
          path: build/packages/*

  release:
    needs: [linux-windows-web, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packages*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --title "Mini Kafka $GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
