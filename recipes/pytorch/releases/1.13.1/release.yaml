# No sum of its archive is known.
series:
  - {patch: cve-2025-32434.patch, feature: safe-loading, mends: CVE-2025-32434}
  - {patch: cve-2026-24747.patch, feature: safe-loading, mends: CVE-2026-24747}

  - {patch: system-libraries.patch, when: {tree: debian}}
  - {patch: without-kineto.patch, when: {tree: debian}}
  - {patch: newer-fmt.patch, when: {tree: debian}}
