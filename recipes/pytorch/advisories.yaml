# Published flaws. Each is a warning, unless a patch in the release's folder mends it.

features:
  safe-loading:
    description: torch.load(weights_only=True) has upstream's later fixes, and refuses malformed checkpoints
    default: yes
    per-release: yes
    only: {wheel: yes}

rules:
  - when: {before: "2.6", wheel: yes}
    advisory: CVE-2025-32434
    reason: with this PyTorch $version, a checkpoint can run code in torch.load, whatever weights_only says. Load only
      files that you trust, or build 2.6.0 with its feature safe-loading, or 2.10 or later
  - when: {before: "2.10", wheel: yes}
    advisory: CVE-2026-24747
    reason: with this PyTorch $version, a checkpoint can corrupt memory in torch.load, whatever weights_only says. Load
      only files that you trust, or build 2.6.0 with its feature safe-loading, or 2.10 or later
  - when: {from: "1.11", before: "2.2"}
    advisory: CVE-2024-31584
    reason: PyTorch $version reads past the end of a malformed mobile model in FlatBuffer format. Load only such files
      as you trust, or build 2.2 or later
