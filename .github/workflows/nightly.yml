name: Nightly balance

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  balance:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
          cache: pip
      - name: Install
        id: install
        run: pip install .
      - name: Golden gate
        id: gate
        run: echospire golden check --junit golden.xml
      - name: Sweep as novice, regular and expert, and fail if a pair has left the alarm band
        # The report is most wanted on the night that the gate fails.
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: echospire sweep --runs 10000 --alarm --out results/nightly
      - name: Show the three levels on the run's page
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        env:
          GATE: ${{ steps.gate.outcome }}
        run: |
          printf '## Golden gate: %s\n\n' "$GATE" >> "$GITHUB_STEP_SUMMARY"
          echospire report results/nightly --json | python .github/summary.py >> "$GITHUB_STEP_SUMMARY"
      - name: Keep the report and the JUnit file
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        uses: actions/upload-artifact@v7
        with:
          name: nightly-balance
          if-no-files-found: error
          path: |
            golden.xml
            results/nightly/report.html
            results/nightly/manifest.json
