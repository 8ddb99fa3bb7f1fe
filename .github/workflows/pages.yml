name: Test and publish the book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: true

jobs:
  render:
    runs-on: ubuntu-latest
    env:
      FEATUREBOOK_CACHE: /tmp/featurebook-cache
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
          cache-downloads: true
      - run: sudo apt-get update && sudo apt-get install -y poppler-utils
      # Naming Wafer makes a failed download stop the job instead of publishing GunPoint.
      - run: featurebook render Wafer
        shell: bash -el {0}
      # After the render, so that the tests find Wafer and its stored results.
      - run: ruff check && mypy && pytest
        shell: bash -el {0}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _book

  deploy:
    needs: render
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
