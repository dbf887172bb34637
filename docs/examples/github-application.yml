# For .github/workflows/ in a repository that has armbuild as the submodule `armbuild`.
name: Wheels for the Pi
on: push

permissions:
  contents: read

jobs:
  wheels:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
      - id: build
        uses: ./armbuild/.github/actions/build
        with:
          requirements: requirements.txt
          profile: rpi-zero
      - if: steps.build.outputs.finished != 'true'
        run: echo "::error::The time was up; run the job again, and it carries on" && exit 1
      - uses: actions/upload-artifact@v6
        with:
          name: wheels
          path: armbuild-out
