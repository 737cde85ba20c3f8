name: Deploy
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions: {}
# Never cancelled: an interrupted update leaves its stack locked.
concurrency: deploy

jobs:
  deploy:
    if: vars.STACKS && github.ref == 'refs/heads/main'
    name: deploy ${{ matrix.stack.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 230
    # The deploy role trusts only this environment. Give it required reviewers, and limit it to main.
    environment: ${{ matrix.stack.name }}
    permissions:
      contents: read
      id-token: write
    strategy:
      # One at a time. A failure stops the stacks that have not started.
      max-parallel: 1
      matrix:
        stack: ${{ fromJSON(vars.STACKS || '[{}]') }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          role: deploy
          stack: ${{ toJSON(matrix.stack) }}
      - name: Deploy
        env:
          STACK: ${{ matrix.stack.name }}
        run: pulumi up --stack "$STACK" --refresh --yes --suppress-outputs --non-interactive
