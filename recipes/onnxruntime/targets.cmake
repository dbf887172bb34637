# Decides how each of ONNX Runtime's targets is compiled, once they are all known.

# These load, check and rewrite a model, or bind that to Python. Compiled for size, they take less time to compile.
set(armbuild_cold graph optimizer session pybind11_state flatbuffers lora)
set(armbuild_for_size_Clang -Oz)
set(armbuild_for_size_GNU -Os)

# How many files of each target are compiled as one.
set(armbuild_batch_common 32)
set(armbuild_batch_framework 40)
set(armbuild_batch_graph 32)
set(armbuild_batch_optimizer 32)
set(armbuild_batch_session 16)
set(armbuild_batch_pybind11_state 16)
# Each of these has a name in common with another file.
set(armbuild_alone "/(conv_add_act_fusion|gelu_approximation|gelu_fusion)[.]cc$")
# In the usual order, an early file's headers would spoil a later one: ONNX's parser, and NumPy's without its import.
set(armbuild_backwards graph pybind11_state)

function(armbuild_unite name)
  set_target_properties(onnxruntime_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${armbuild_batch_${name}})
  get_target_property(files onnxruntime_${name} SOURCES)
  if(name IN_LIST armbuild_backwards)
    list(REVERSE files)
    set_target_properties(onnxruntime_${name} PROPERTIES SOURCES "${files}")
  endif()
  list(FILTER files INCLUDE REGEX "${armbuild_alone}")
  set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

function(armbuild_adjust_targets)
  set_target_properties(onnxruntime_mlas_q4dq PROPERTIES EXCLUDE_FROM_ALL ON)
  foreach(name IN LISTS armbuild_cold)
    if(TARGET onnxruntime_${name})
      # Any other build type is the user's own choice of optimisation.
      target_compile_options(onnxruntime_${name} PRIVATE
                             "$<$<CONFIG:Release>:${armbuild_for_size_${CMAKE_CXX_COMPILER_ID}}>")
    endif()
  endforeach()
  foreach(name common framework graph optimizer session pybind11_state)
    if(ARMBUILD_UNITY AND TARGET onnxruntime_${name})
      armbuild_unite(${name})
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL armbuild_adjust_targets)
