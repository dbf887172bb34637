# For .gitlab-ci.yml in a repository that has armbuild as the submodule `armbuild`. A leg that finds the build finished only
# restores it and hands over the wheel.
.leg:
  image: debian:trixie
  tags: [saas-linux-small-arm64]
  timeout: 3h
  variables:
    GIT_SUBMODULE_STRATEGY: normal
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
    LEG_DIRECTORY: /var/tmp/armbuild
    LEG_TIME_LIMIT: 2h40m
    LEG_PROFILE: rpi-4
    LEG_OUT: armbuild-out
    LEG_CHECKPOINT: .checkpoint/torch
  cache:
    - key: armbuild-$CI_PIPELINE_ID
      paths: [.checkpoint]
      when: always
    - key: armbuild-store
      paths: [.cache/armbuild/store]
      when: always
  script: armbuild/scripts/ci-leg

leg-1:
  extends: .leg

leg-2:
  extends: .leg
  needs: [leg-1]

leg-3:
  extends: .leg
  needs: [leg-2]
  script:
    - armbuild/scripts/ci-leg
    - test -e armbuild-out/SHA256SUMS
  artifacts:
    paths: [armbuild-out]
