name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Use the committed Action on the example
        uses: ./
        with:
          sitemaps: examples/sound
          now: "2026-03-10T12:00:00Z"
          fail-on: warning
          comment: never
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libxml2-utils
      - run: npm ci
      - run: npm test
      - name: Lint, format, types and dist/
        if: runner.os == 'Linux'
        run: |
          npm run lint
          npm run format:check
          npm run typecheck
          test -z "$(git status --porcelain dist)"
