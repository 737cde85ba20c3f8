name: Pull request
on: pull_request
permissions: {}
concurrency:
  group: pull-request-${{ github.event.number }}
  cancel-in-progress: true
defaults:
  run:
    shell: bash

jobs:
  # Has no credentials, so it runs for forks too. Their result is on the run's summary page.
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Say what the change means
        # HEAD is the merge that GitHub made, so its first parent is the base. 1 means errors, which `check` judges.
        run: |
          .venv/bin/ml-platform diff HEAD^ HEAD > 0-diff.md || [ $? = 1 ]
          cat 0-diff.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v5
        with:
          name: comment-diff
          path: 0-diff.md
          overwrite: true
      - name: Check every stack
        run: |
          status=0
          for file in Pulumi.*.yaml; do
            .venv/bin/ml-platform check "$file" || status=1
          done
          exit "$status"

  # Runs the pull request's code with the right to read state, so only for branches of this repository.
  preview:
    needs: review
    if: vars.STACKS && github.event.pull_request.head.repo.full_name == github.repository && github.event.pull_request.user.type != 'Bot'
    name: preview ${{ matrix.stack.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      id-token: write
    strategy:
      fail-fast: false
      matrix:
        stack: ${{ fromJSON(vars.STACKS || '[{}]') }}
    env:
      STACK: ${{ matrix.stack.name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          role: preview
          stack: ${{ toJSON(matrix.stack) }}
      - name: Preview
        run: |
          status=0 result=succeeded
          pulumi preview --stack "$STACK" --refresh --diff --suppress-outputs --non-interactive --color never 2>&1 \
            | tee preview.log || { status=1 result=FAILED; }
          {
            printf '\n<details><summary>pulumi preview of %s %s</summary>\n\n' "$STACK" "$result"
            # A long preview is cut to its warnings and its end. Indented, nothing in it is read as Markdown.
            {
              if [ "$(wc -c < preview.log)" -gt 10000 ]; then
                grep -m 10 -A 2 -E '^ *(warning|error):' preview.log || true
                echo '[The whole preview is in the log of this run.]'
              fi
              tail -c 10000 preview.log
            } | sed 's/^/    /'
            printf '\n</details>\n'
          } > "1-$STACK.md"
          exit "$status"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v5
        with:
          name: comment-preview-${{ matrix.stack.name }}
          path: 1-${{ matrix.stack.name }}.md
          overwrite: true

  # The only job that can write to the pull request. It checks nothing out.
  comment:
    needs: [review, preview]
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: comment-*
          merge-multiple: true
          path: parts
      - name: Post or update the one comment
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.number }}
        run: |
          { echo '<!-- ml-platform -->'; cat parts/*.md; } > whole.md
          head -c 65000 whole.md > comment.md
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- ml-platform -->"))) | .id'
          id=$(gh api --paginate "$ISSUES/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$ISSUES/comments/$id" --field body=@comment.md
          else
            gh api --silent --method POST "$ISSUES/$NUMBER/comments" --field body=@comment.md
          fi
