# PyTorch looks for the toolkit just above an nvcc on PATH. nvcc itself knows better: conda's is elsewhere.
if(NOT DEFINED CUDA_TOOLKIT_ROOT_DIR)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" -dryrun -E -x cu /dev/null ERROR_VARIABLE armbuild_steps)
  string(REGEX MATCH "#\\$ TOP=([^\n]*)" armbuild_top "${armbuild_steps}")
  if(armbuild_top AND EXISTS "${CMAKE_MATCH_1}/include/cuda_runtime.h")
    get_filename_component(armbuild_top "${CMAKE_MATCH_1}" ABSOLUTE)
    set(CUDA_TOOLKIT_ROOT_DIR "${armbuild_top}" CACHE PATH "")
  endif()
endif()
