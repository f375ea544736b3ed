# Tests the project and publishes the built-in course. A copy of this repository that has a folder my-course/
# publishes that instead. Once, in the repository: Settings > Pages > Source > GitHub Actions.
name: Pages

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

# One run at a time, or a slow build of an older commit could be published over a newer one.
concurrency: pages-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.lock
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - uses: actions/cache@v5
        with:
          path: ~/.cache/posteriori
          key: posteriori-${{ hashFiles('web/posteriori/app/package-lock.json', 'web/posteriori/builder/toolchain/runtime/**/*.py', '**/course.toml') }}
          restore-keys: posteriori-
      - name: Test and build the built-in course
        if: hashFiles('my-course/**') == ''
        run: |
          python build.py test
          python build.py build --out "$RUNNER_TEMP/site"
      - name: Build my-course
        if: hashFiles('my-course/**') != ''
        run: python build.py build my-course --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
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
