# Tests the course on three systems, and publishes the site, with its live notebooks, from the
# default branch.
# docs/hosting.md says what to switch on first.
name: Course

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  UV_LOCKED: "1"
  UV_PYTHON: "3.11"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - run: uv run pytest tests notebooks

  book:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - name: Check the lessons' stored outputs, and the site that is made of them
        run: uv run --group book pytest -m "slow or not slow" notebooks tests/book
      - name: Build the reading edition and the live notebooks
        run: >-
          uv run --group book --group live python -m scripts.book "$RUNNER_TEMP/site"
          --live --pyodide https://cdn.jsdelivr.net/pyodide/v314.0.8/full/
          --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    if: >-
      github.event_name != 'pull_request' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: book
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
