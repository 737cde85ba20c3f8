name: Drift
on:
  schedule:
    - cron: "17 5 * * 1-5"
  workflow_dispatch:
permissions: {}

jobs:
  # Fails when AWS or the cluster differs from main. The summary page then shows how.
  drift:
    if: vars.STACKS && github.ref == 'refs/heads/main'
    name: drift ${{ matrix.stack.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      id-token: write
    strategy:
      fail-fast: false
      matrix:
        stack: ${{ fromJSON(vars.STACKS || '[{}]') }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          role: preview
          stack: ${{ toJSON(matrix.stack) }}
      - name: Compare
        shell: bash
        env:
          STACK: ${{ matrix.stack.name }}
        run: |
          pulumi preview --stack "$STACK" --refresh --expect-no-changes --diff --suppress-outputs --non-interactive \
            --color never 2>&1 | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
