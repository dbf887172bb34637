# Other people's wheels and packages, which may spare the build.
# Of each supplier, the first whose condition holds is the one that is mentioned.
# One with every operator does all that a `selective` one does.

ready-wheels:
  - when: {feature: cuda, jetpack: "4", before: "1.11"}
    name: NVIDIA's wheel for JetPack 4 (it comes without torchvision)
    below: {python: "3.7"}
    has: [cuda, selective]
    has-not: [torchvision]
  - when: {feature: cuda, jetpack: "5", from: "1.11", before: "2.2"}
    name: NVIDIA's wheel for JetPack 5 (it comes without torchvision)
    at-least: {python: "3.8"}
    below: {python: "3.9"}
    has: [cuda, selective]
    has-not: [distributed, torchvision]
  - when: {feature: cuda, jetpack: "6", from: "2.2", before: "2.6"}
    name: NVIDIA's wheel for JetPack 6 (it comes without torchvision)
    at-least: {python: "3.10"}
    below: {python: "3.11"}
    has: [cuda, selective]
    has-not: [torchvision]
  - when: {feature: cuda, jetpack: "6", from: 2.8.0, before: 2.8.1}
    name: Jetson AI Lab's wheel (pip install --index-url https://pypi.jetson-ai-lab.io/jp6/cu126 torch==$version)
    at-least: {python: "3.10", cuda: "12.6"}
    below: {python: "3.11"}
    has: [cuda, selective, torchvision]
  - when: {feature: cuda, jetpack: "6"}
    name: NVIDIA's wheel
    flaw: none of this version is known for this JetPack. If another will do, Jetson AI Lab has a few for CUDA 12.6
      (pip install --index-url https://pypi.jetson-ai-lab.io/jp6/cu126 torch)
  - when: {feature: cuda, jetpack: ["4", "5"]}
    name: NVIDIA's wheel
    flaw: none of this version is known for this JetPack, and the official one cannot use a Jetson's GPU

  # Of the Jetsons only Thor has SVE, and the wheels for CUDA 13 have code for its GPU. From a PC, CUDA is undecided.
  - when: {feature: cuda, isa: aarch64, gpu: yes, cpu-has: sve, from: "2.15"}
    name: &cu132 the official wheel for CUDA 13.2
      (pip install --index-url https://download.pytorch.org/whl/cu132 torch==$version)
    at-least: {glibc: "2.28"}
    has: &with-cuda [cuda, distributed, selective, torchvision]
  - when: {undecided: cuda, isa: aarch64, gpu: yes, cpu-has: sve, from: "2.15"}
    name: *cu132
    at-least: {glibc: "2.28"}
    has: *with-cuda
  - when: {feature: cuda, isa: aarch64, gpu: yes, cpu-has: sve, from: "2.9"}
    name: &cu130 the official wheel for CUDA 13.0
      (pip install --index-url https://download.pytorch.org/whl/cu130 torch==$version)
    at-least: {glibc: "2.28"}
    has: *with-cuda
  - when: {undecided: cuda, isa: aarch64, gpu: yes, cpu-has: sve, from: "2.9"}
    name: *cu130
    at-least: {glibc: "2.28"}
    has: *with-cuda
  - when: {undecided: cuda, isa: aarch64, gpu: yes, cpu-has: sve}
    name: the official wheel
    flaw: &too-old it can use this board's GPU only from 2.9 on
      (pip install --index-url https://download.pytorch.org/whl/cu130 torch)
  - when: {feature: cuda, isa: aarch64, gpu: yes, cpu-has: sve}
    name: the official wheel
    flaw: *too-old
  - when: {feature: cuda, jetpack: "7", from: "2.12", before: "2.14"}
    name: the official wheel for CUDA 13.0, which warns that it is not for an Orin but is reported to run there
      (pip install --index-url https://download.pytorch.org/whl/cu130 torch==$version)
    has: *with-cuda
  - when: {feature: cuda, isa: aarch64}
    name: the official wheel
    flaw: it has no code for most GPUs; PyTorch's own index has CUDA wheels for some server ones
  - when: {isa: aarch64, gpu: yes, undecided: cuda}
    name: the official wheel
    flaw: it cannot use this board's GPU. On a Jetson itself, `armbuild plan` says whether NVIDIA's would do

  # From 2.11, the one on pip's own index brings over 2 GB of CUDA along.
  - when: {isa: aarch64, cpu-lacks: atomics, from: 2.0.0, before: 2.1.0}
    name: &official the official wheel (pip install torch==$version)
    flaw: &illegal it has been seen to hit illegal instructions on ARMv8.0 CPUs such as a Pi 4's
  - when: {isa: aarch64, cpu-lacks: atomics, from: 2.4.0, before: 2.4.1}
    name: *official
    flaw: *illegal
  - when: {isa: aarch64, cpu-lacks: atomics, from: 2.6.0, before: 2.6.1}
    name: &cpu the official wheel (pip install --index-url https://download.pytorch.org/whl/cpu torch==$version)
    flaw: *illegal
  - when: {isa: aarch64, cpu-lacks: atomics, from: 2.10.0, before: 2.10.1}
    name: *cpu
    flaw: *illegal
  - when: {isa: aarch64, from: "2.13"}
    name: *cpu
    at-least: {glibc: "2.28"}
    has: [acl, distributed, kineto, mkldnn, qnnpack, selective, torchaudio, torchvision]
    has-not: [xnnpack]
  - when: {isa: aarch64, from: "2.6"}
    name: *cpu
    at-least: {glibc: "2.28"}
    has: &everything [acl, distributed, kineto, mkldnn, qnnpack, xnnpack, selective, torchaudio, torchvision]
  - when: {isa: aarch64, from: 2.0.1}
    name: *official
    at-least: {glibc: "2.17"}
    has: *everything
  - when: {isa: aarch64}
    name: *official
    at-least: {glibc: "2.17"}
    has: [qnnpack, selective, torchvision]

  # Debian has it for 64-bit systems only.
  - when: {on-suite: [bookworm, trixie], isa: [aarch64, x86_64], without: [cuda], gpu: yes, undecided: cuda}
    supplier: debian
    name: &debian Debian's package (apt install python3-torch)
    flaw: it cannot use this board's GPU
  - when: {on-suite: trixie, isa: aarch64, from: 2.6.0, before: 2.6.1, without: [cuda]}
    supplier: debian
    name: *debian
    at-least: {python: "3.13"}
    below: {python: "3.14"}
    has: [distributed, kineto, mkldnn, xnnpack, selective]
    has-not: [acl, qnnpack]
  - when: {on-suite: trixie, isa: x86_64, from: 2.6.0, before: 2.6.1, without: [cuda]}
    supplier: debian
    name: *debian
    at-least: {python: "3.13"}
    below: {python: "3.14"}
    has: [distributed, kineto, mkldnn, qnnpack, xnnpack, selective]
  - when: {on-suite: bookworm, isa: [aarch64, x86_64], from: 1.13.1, before: 1.13.2, without: [cuda]}
    supplier: debian
    name: *debian
    at-least: {python: "3.11"}
    below: {python: "3.12"}
