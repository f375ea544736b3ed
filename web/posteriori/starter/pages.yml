# Publishes the course at every push. Once, in the repository: Settings > Pages > Source > GitHub Actions.
name: Pages

on: [push, workflow_dispatch]

permissions:
  contents: read

# One run at a time, or a slow build of an older commit could be published over a newer one.
concurrency: pages-${{ github.ref }}

env:
  POSTERIORI_SOURCE: SOURCE_TO_INSTALL

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - uses: actions/cache@v5
        with:
          path: ~/.cache/posteriori
          key: posteriori-${{ hashFiles('.github/**', 'course.toml') }}
          restore-keys: posteriori-
      - run: python -m pip install "$POSTERIORI_SOURCE"
      - run: posteriori build . --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    if: github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
