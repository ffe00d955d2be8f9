# crosslane in a driver's GitHub workflow: built once, run in four shards, merged into one report.
# Copy this to .github/workflows/, and set the repository variable CROSSLANE_REPOSITORY to the
# address of crosslane's repository. This tests Debian's lavapipe. To test your own build, download
# it in the `run` job and set CROSSLANE_DRIVER.
name: crosslane

on:
  push:
  pull_request:
  schedule:
    - cron: '0 2 * * *'

permissions:
  contents: read

env:
  CROSSLANE_REPOSITORY: ${{ vars.CROSSLANE_REPOSITORY }}
  CROSSLANE_REVISION: main # pin a commit, so that new cases arrive when you choose
  CROSSLANE_DRIVER: /usr/share/vulkan/icd.d/lvp_icd.x86_64.json
  CROSSLANE_BASELINE: ci/crosslane # a folder of your repository, which must exist

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: |
          apt-get update && apt-get install -y --no-install-recommends ca-certificates git
          git clone "$CROSSLANE_REPOSITORY" crosslane
          git -C crosslane checkout "$CROSSLANE_REVISION"
          mv "$(crosslane/ci/tarball)" crosslane.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: crosslane
          path: crosslane.tar.gz

  run:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates libvulkan1 mesa-vulkan-drivers
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: crosslane
      - run: |
          tar -xf crosslane.tar.gz -C /usr/local --strip-components=1
          # One shard may hold only skips. The merged run decides whether anything went untested.
          crosslane run --driver "$CROSSLANE_DRIVER" \
            --baseline "$CROSSLANE_BASELINE" --shard "$SHARD/$SHARDS" --output results || [ $? = 3 ]
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: results/results.jsonl

  report:
    needs: run
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/download-artifact@v4
      - run: |
          tar -xf crosslane/crosslane.tar.gz -C /usr/local --strip-components=1
          crosslane report shard-* --output report
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report

  # Keep the findings of faults that are not yet mended in CROSSLANE_KNOWN.
  fuzz:
    needs: build
    if: ${{ github.event_name == 'schedule' }}
    runs-on: ubuntu-latest
    container: debian:12
    env:
      CROSSLANE_KNOWN: ci/crosslane-findings
    steps:
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates libvulkan1 mesa-vulkan-drivers
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: crosslane
      - run: |
          tar -xf crosslane.tar.gz -C /usr/local --strip-components=1
          mkdir -p fuzz/findings
          if [ -d "$CROSSLANE_KNOWN" ]; then cp -r "$CROSSLANE_KNOWN"/. fuzz/findings; fi
          crosslane fuzz --driver "$CROSSLANE_DRIVER" --baseline "$CROSSLANE_BASELINE" \
            --seeds "$(date +%Y%m%d)000000.." --seconds 1200 --output fuzz
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: fuzz
          path: fuzz
