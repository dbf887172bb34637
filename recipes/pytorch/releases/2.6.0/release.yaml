# The sum is from conda-forge's recipe.
sha256: 3005690eb7b083c443a38c7657938af63902f524ad87a6c83f1aca38c77e3b57

series:
  - {patch: cve-2026-24747.patch, feature: safe-loading, mends: CVE-2026-24747}
  - {patch: 32-bit.patch, feature: 32-bit, when: {isa: [armv5, armv6, armv7, x86]}}
  - {patch: 32-bit-ranges.patch, feature: 32-bit, when: {isa: [armv5, armv6, armv7, x86]}}

  - {patch: relative-rpath.patch, when: {tree: debian}}
  - {patch: plain-version.patch, when: {tree: debian}}
  - {patch: newer-sympy.patch, when: {tree: debian}}
  - {patch: users-need-no-protobuf.patch, when: {tree: debian}}
  - {patch: static-libraries.patch, when: {tree: debian, own-libraries: yes}}

  - {patch: lean.patch, feature: lean, optional: yes}
  - {patch: out-of-line.patch, feature: out-of-line, optional: yes}
  - {patch: heavy-files.patch, feature: heavy-files, optional: yes}
  - {patch: hot-loops.patch, feature: hot-loops, optional: yes}
  - {patch: unoptimised-registration.patch, feature: cold-registration, optional: yes, when: {tree: debian}}

  # A small board may have no room for a wheel without these.
  - {patch: light-import.patch, feature: light-import}
  - {patch: selective.patch, feature: selective}
  - {patch: small.patch, feature: small}
