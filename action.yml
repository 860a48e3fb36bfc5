name: bqworth
description: Prices a change to a BigQuery workload, reports it on the pull request, and fails if it costs too much.

inputs:
  before:
    description: The jobs before the change, as a file or a folder. dbt's run_results.json will do.
  after:
    description: The jobs after the change.
  scenario:
    description: How you pay, as a name or a file. One a line. A gate needs it.
  fail-above:
    description: The limit on the increase, such as 10% or $50. Given both, a line each, the increase must be above both.
  volume:
    description: How often the items run, such as 1 / day, a file of volumes by name, or measured.
  arguments:
    description: Further arguments, one a line. Without before and after, they start with the command.
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  comment-id:
    description: Tells apart the comments of several uses of this action.
    default: cost
  github-token:
    description: Needs to write to pull requests.
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 passed, 1 failed, 2 bad input, 3 cannot be judged.
    value: ${{ steps.report.outputs.exit-code }}
  folder:
    description: Holds report.md, report.json and report.html.
    value: ${{ steps.report.outputs.folder }}

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install" key'
    - if: steps.source.outputs.key != ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/bqworth-bin
        key: ${{ steps.source.outputs.key }}
    - if: steps.source.outputs.key != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install"'
    - id: report
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/report"'
      env:
        BEFORE: ${{ inputs.before }}
        AFTER: ${{ inputs.after }}
        SCENARIO: ${{ inputs.scenario }}
        FAIL_ABOVE: ${{ inputs.fail-above }}
        VOLUME: ${{ inputs.volume }}
        ARGUMENTS: ${{ inputs.arguments }}
    - if: inputs.comment == 'true' && github.event.pull_request.number
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/comment"'
      env:
        GH_TOKEN: ${{ inputs.github-token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        COMMENT_ID: ${{ inputs.comment-id }}
        REPORT: ${{ steps.report.outputs.folder }}/report.md
    - shell: bash
      run: exit "$CODE"
      env:
        CODE: ${{ steps.report.outputs.exit-code }}
