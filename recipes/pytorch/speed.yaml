# Features that make the build or the result faster. One that is per-release has its patch in releases/.

features:
  pch:
    description: A precompiled header for each group of files
    default: yes
  cold-registration:
    description: The functions that register operators at import are left unoptimised by Clang
    default: yes
    # Debian's tree of 2.0 and later gets a patch instead, from its release's folder.
    rules:
      - when: {tree: debian, before: "2.0"}
        reason: the macro of every block
        prepare: [[sh, $recipe/cold_registration.sh]]
      - when: {tree: upstream}
        reason: the macro of every block
        prepare: [[sh, $recipe/cold_registration.sh]]
  shards:
    description: The generated files in more and smaller pieces
    default: yes
    only: {from: "1.13"}
    prepare: [[$nativepython, $recipe/more_shards.py]]
  lean:
    description: Nothing is compiled that is not installed, and no header is precompiled twice
    default: yes
    per-release: yes
  unity:
    description: Small files are compiled in groups
    default: yes
    prepare: [[sh, $recipe/add_unity.sh, $recipe/unity.cmake, $recipe/unity_groups.py, $recipe/headers.yaml]]
    rules:
      - when: {from: "2.6", before: "2.7"}
        reason: the groups that the cost tables know
        prepare: [[cp, $recipe/unity-2.6.txt, cmake/unity-groups.txt]]
  cold-code:
    description: What no ordinary operator runs, such as TorchScript's compiler, is compiled for size
    default: yes
    only: {from: "2.6", before: "2.7"}
    prepare: [[sh, $recipe/add_cold_code.sh, $recipe/cold_code.cmake]]
  out-of-line:
    description: Destructors, messages and the operators' wrappers are compiled once for each file, and not at each use
    default: yes
    per-release: yes
  heavy-files:
    description: The heaviest kernels and bindings make fewer copies of their templates, or are compiled in pieces
    default: yes
    per-release: yes
  hot-loops:
    description: Two loops of convolution and pooling are put so that Clang makes them as fast as GCC does
    default: yes
    per-release: yes
  light-import:
    description: The parts that compile, export and quantize models are imported only when they are used
    default: no
    per-release: yes
  selective:
    description: Only the operators of --model, and those of --set OPERATORS=NAME,NAME
    default: no
    per-release: yes
    prepare: [[$nativepython, -B, $recipe/model_operators.py, $model, model-operators.txt]]
    variables: {ARMBUILD_SELECT_OPERATORS: $recipe/select_operators.py}
  small:
    description: With --model, only what running it reaches; no training, tracing, scripting, export, or C++ headers
    default: yes
    per-release: yes
    only:
      with: [selective, light-import]
      without: [lazy, dims, xnnpack, mkldnn, distributed, kineto, cuda]
      only-models: yes
      tree: debian
      compiler: clang
    prepare: [[$nativepython, -B, $recipe/small/cut_down.py, $version, $model, --, $settings]]
    variables: {INTERN_DISABLE_ONNX: "ON"}
    at-least: {cmake: "3.21"}
