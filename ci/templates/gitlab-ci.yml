# crosslane in a driver's GitLab pipeline: built once, run in four shards, merged into one report.
# Set CROSSLANE_REPOSITORY to the address of crosslane's repository in the project's CI variables.
# This tests Debian's lavapipe. To test your own build, add its job to `needs` and set
# CROSSLANE_DRIVER.

variables:
  CROSSLANE_REVISION: main # pin a commit, so that new cases arrive when you choose
  CROSSLANE_DRIVER: /usr/share/vulkan/icd.d/lvp_icd.x86_64.json
  CROSSLANE_BASELINE: ci/crosslane # a folder of your repository, which must exist

.crosslane:
  image: debian:12
  stage: test

crosslane-build:
  extends: .crosslane
  script:
    - apt-get update && apt-get install -y --no-install-recommends ca-certificates git
    - git clone "$CROSSLANE_REPOSITORY" crosslane
    - git -C crosslane checkout "$CROSSLANE_REVISION"
    - mv "$(crosslane/ci/tarball)" crosslane.tar.gz
  artifacts:
    paths: [crosslane.tar.gz]

crosslane-run:
  extends: .crosslane
  needs: [crosslane-build]
  parallel: 4
  script:
    - apt-get update && apt-get install -y --no-install-recommends libvulkan1 mesa-vulkan-drivers
    - tar -xf crosslane.tar.gz -C /usr/local --strip-components=1
    - >-
      crosslane run --driver "$CROSSLANE_DRIVER" --baseline "$CROSSLANE_BASELINE"
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --output "shards/$CI_NODE_INDEX"
  # One shard may hold only skips. The merged run decides whether anything went untested.
  allow_failure:
    exit_codes: 3
  artifacts:
    when: always
    paths: [shards]

crosslane-report:
  extends: .crosslane
  needs: [crosslane-build, crosslane-run]
  when: always
  script:
    - tar -xf crosslane.tar.gz -C /usr/local --strip-components=1
    - crosslane report shards/* --output report
  artifacts:
    when: always
    paths: [report]
    reports:
      junit: report/junit.xml

# Needs a pipeline schedule. Keep the findings of faults that are not yet mended in CROSSLANE_KNOWN.
crosslane-fuzz:
  extends: .crosslane
  needs: [crosslane-build]
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  variables:
    CROSSLANE_KNOWN: ci/crosslane-findings
  script:
    - apt-get update && apt-get install -y --no-install-recommends libvulkan1 mesa-vulkan-drivers
    - tar -xf crosslane.tar.gz -C /usr/local --strip-components=1
    - mkdir -p fuzz/findings && if [ -d "$CROSSLANE_KNOWN" ]; then cp -r "$CROSSLANE_KNOWN"/. fuzz/findings; fi
    - >-
      crosslane fuzz --driver "$CROSSLANE_DRIVER" --baseline "$CROSSLANE_BASELINE"
      --seeds "$(date +%Y%m%d)000000.." --seconds 1200 --output fuzz
  artifacts:
    when: always
    paths: [fuzz]
