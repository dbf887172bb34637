name: armbuild
description: Builds wheels for an ARM board, and keeps what is finished in the cache. A long build carries on in the next job

inputs:
  requirements:
    description: A requirements file, whose wheels are built. Without one, it is PyTorch or the recipe in `arguments`
    default: ""
  leg:
    description: This job's number in the relay, from 1
    default: "1"
  key:
    description: Tells apart the builds of one repository, such as those for two boards
    default: torch
  time-limit:
    description: When to stop and save; leave the job time to set up and to upload the checkpoint
    default: 5h30m
  arguments:
    description: More of armbuild's arguments, split at white space
    default: ""
  profile:
    description: The board that the wheel is for. The default on an ARM runner is plain ARMv8.0
    default: ""
  python:
    description: The interpreter that the wheel is for, as a path
    default: ""
  manylinux:
    description: A policy such as manylinux_2_39, for auditwheel to tag the wheel with
    default: ""
  out:
    description: The directory for the wheels
    default: armbuild-out

outputs:
  finished:
    description: "'true' once the wheel is there, and 'false' if another leg is needed"
    value: ${{ steps.leg.outputs.finished }}

runs:
  using: composite
  steps:
    - id: store
      uses: actions/cache/restore@v5
      with:
        path: /var/tmp/armbuild/cache/armbuild/store
        # No cache has this key, so the latest one that starts with it is restored.
        key: armbuild-store-${{ inputs.key }}-${{ inputs.profile }}-${{ runner.arch }}-
        restore-keys: armbuild-store-${{ inputs.key }}-${{ inputs.profile }}-${{ runner.arch }}-
    - uses: actions/cache/restore@v5
      with:
        path: /var/tmp/armbuild/checkpoint
        key: armbuild-${{ inputs.key }}-${{ github.run_id }}-${{ github.run_attempt }}-${{ inputs.leg }}
        restore-keys: armbuild-${{ inputs.key }}-${{ github.run_id }}-
    - id: leg
      shell: bash
      run: '"$GITHUB_ACTION_PATH/../../../scripts/ci-leg"'
      env:
        XDG_CACHE_HOME: /var/tmp/armbuild/cache
        LEG_REQUIREMENTS: ${{ inputs.requirements }}
        LEG_DIRECTORY: /var/tmp/armbuild
        LEG_TIME_LIMIT: ${{ inputs.time-limit }}
        LEG_OUT: ${{ inputs.out }}
        LEG_ARGUMENTS: ${{ inputs.arguments }}
        LEG_PROFILE: ${{ inputs.profile }}
        LEG_PYTHON: ${{ inputs.python }}
        LEG_MANYLINUX: ${{ inputs.manylinux }}
    # Also after a failure, so that the packages that did build are kept.
    - if: ${{ !cancelled() && steps.leg.outputs.stored == 'true' }}
      uses: actions/cache/save@v5
      with:
        path: /var/tmp/armbuild/cache/armbuild/store
        key: ${{ steps.store.outputs.cache-primary-key }}${{ github.run_id }}-${{ github.run_attempt }}-${{ inputs.leg }}
    - if: ${{ !cancelled() && steps.leg.outputs.finished == 'false' }}
      uses: actions/cache/save@v5
      with:
        path: /var/tmp/armbuild/checkpoint
        key: armbuild-${{ inputs.key }}-${{ github.run_id }}-${{ github.run_attempt }}-${{ inputs.leg }}
