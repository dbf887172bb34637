# For .github/workflows/ in a repository that has armbuild as the submodule `armbuild`. Add legs as your runners need them.
name: PyTorch for ARM
on: workflow_dispatch

permissions:
  contents: read

jobs:
  leg-1:
    runs-on: ubuntu-24.04-arm
    outputs:
      finished: ${{ steps.build.outputs.finished }}
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
      - id: build
        uses: ./armbuild/.github/actions/build
        with:
          leg: 1
          profile: rpi-4
      - if: steps.build.outputs.finished == 'true'
        uses: actions/upload-artifact@v6
        with:
          name: wheel
          path: armbuild-out

  leg-2:
    needs: leg-1
    if: needs.leg-1.outputs.finished == 'false'
    runs-on: ubuntu-24.04-arm
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
      - id: build
        uses: ./armbuild/.github/actions/build
        with:
          leg: 2
          profile: rpi-4
      - if: steps.build.outputs.finished != 'true'
        run: echo "::error::The build needs another leg; run the failed jobs again" && exit 1
      - uses: actions/upload-artifact@v6
        with:
          name: wheel
          path: armbuild-out
