# For .gitlab-ci.yml in a repository that has armbuild as the submodule `armbuild`.
wheels:
  image: debian:trixie
  variables:
    GIT_SUBMODULE_STRATEGY: normal
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
  cache:
    key: armbuild-store
    paths: [.cache/armbuild/store]
    when: always
  script: armbuild/scripts/run wheel -r requirements.txt --profile rpi-zero
  artifacts:
    paths: [armbuild-out]
