# Compiled for size, these take a fifth to a third less time. They compile, trace, export and transform models,
# or bind those parts to Python. Of the ways to run an operator, only torch.ops passes through them.
set(armbuild_cold
    "/csrc/jit/(api|backends|codegen|frontend|ir|operator_upgraders|passes|python|serialization|tensorexpr|testing)/"
    "/csrc/(api|export|functorch|lazy|monitor|onnx)/"
    "/csrc/.*/init[.]cpp$"
    "/ATen/functorch/"
    "/(TraceType|RegisterFunctionalization|RegisterMeta|python_functions)[_0-9]*[.]cpp$")
list(APPEND armbuild_cold ${armbuild_also_cold})
list(JOIN armbuild_cold "|" armbuild_cold)
# These read every operator's schema, at import.
set(armbuild_warm "/frontend/(function_schema_parser|lexer|schema_type_parser|source_range)[.]cpp$")

set(armbuild_for_size_Clang -Oz)
set(armbuild_for_size_GNU -Os)
set(armbuild_for_size ${armbuild_for_size_${CMAKE_CXX_COMPILER_ID}})
if(NOT armbuild_for_size OR CMAKE_VERSION VERSION_LESS 3.18)
  return()
endif()

# A file with flags of its own would leave its unity group. So the group's file gets them, if all of its files are cold.
function(armbuild_compile_cold_files_for_size target)
  get_target_property(files ${target} SOURCES)
  get_target_property(source_folder ${target} SOURCE_DIR)
  get_target_property(build_folder ${target} BINARY_DIR)
  list(FILTER files INCLUDE REGEX "[.]cpp$")
  set(cold "")
  set(warm "")
  foreach(file IN LISTS files)
    get_filename_component(file "${file}" ABSOLUTE BASE_DIR "${source_folder}")
    file(RELATIVE_PATH name "${CMAKE_SOURCE_DIR}" "${file}")
    get_source_file_property(group "${file}" TARGET_DIRECTORY ${target} UNITY_GROUP)
    if(group)
      set(file "${build_folder}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx")
    endif()
    if(name MATCHES "${armbuild_cold}" AND NOT name MATCHES "${armbuild_warm}")
      list(APPEND cold "${file}")
    else()
      list(APPEND warm "${file}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES cold)
  list(REMOVE_ITEM cold "" ${warm})
  # Any other build type is the user's own choice of optimisation.
  set_property(SOURCE ${cold} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
               "$<$<CONFIG:Release>:${armbuild_for_size}>")
endfunction()

foreach(armbuild_target torch_cpu torch_python)
  if(TARGET ${armbuild_target})
    armbuild_compile_cold_files_for_size(${armbuild_target})
  endif()
endforeach()
