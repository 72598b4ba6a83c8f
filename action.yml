name: rulec
description: Checks a game's data, annotates the findings, and writes what a change does to the job's summary.
inputs:
  path:
    description: The game's folder or rules file.
    default: .
  archive:
    description: A release archive for this runner, as a path or an https address. Without it, rulec is built and cached, which needs Linux.
    default: ""
  sha256:
    description: The archive's checksum. An address needs one.
    default: ""
  flags:
    description: More flags for `rulec check`, parted by spaces.
    default: ""
  base:
    description: The revision to compare with. Empty leaves the summary out.
    default: ${{ github.event.pull_request.base.sha }}
runs:
  using: composite
  steps:
    - id: source
      if: inputs.archive == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh" key
    - if: inputs.archive == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/rulec
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh" install
    - if: inputs.base != ''
      shell: bash
      env:
        GAME: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh" summarise
    - shell: bash
      env:
        GAME: ${{ inputs.path }}
        FLAGS: ${{ inputs.flags }}
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh" check
