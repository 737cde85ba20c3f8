name: Set up
description: Installs the project in .venv. Given a role, also installs Pulumi and logs in to AWS and the state bucket.
inputs:
  role:
    description: "`preview` or `deploy`, as made by .github/roles.yaml"
  stack:
    description: One entry of the repository variable STACKS, as JSON
    default: "{}"
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.13"
    # Before any credentials exist. A project from `ml-platform init` has requirements.txt; a clone has a Makefile.
    - shell: bash
      run: |
        if [ -f requirements.txt ]; then
          python -m venv .venv
          .venv/bin/pip install --quiet -r requirements.txt
        else
          make setup
        fi
    - if: inputs.role
      uses: pulumi/actions@v7
    - if: inputs.role
      uses: aws-actions/configure-aws-credentials@v5
      with:
        role-to-assume: arn:aws:iam::${{ fromJSON(inputs.stack).account }}:role/ml-platform-${{ inputs.role }}-${{ fromJSON(inputs.stack).name }}
        aws-region: ${{ fromJSON(inputs.stack).region }}
        # Rolling the nodes of a large cluster can outlast the default hour.
        role-duration-seconds: ${{ inputs.role == 'deploy' && 14400 || 3600 }}
    - if: inputs.role
      shell: bash
      env:
        BUCKET: ml-platform-state-${{ fromJSON(inputs.stack).account }}-${{ fromJSON(inputs.stack).name }}
      run: echo "PULUMI_BACKEND_URL=s3://$BUCKET?region=$AWS_REGION" >> "$GITHUB_ENV"
