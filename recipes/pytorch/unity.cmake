# Compiles each line of unity-groups.txt as one file, so that its templates are instantiated and optimised once.
# A line is the group's name, which starts with that of its precompiled header, and then its files.
# A file that the build does not have, or that has flags of its own, is left as it is.
# Unless the recipe brings that list, it is made from the files of this build.
set(armbuild_targets "")
foreach(armbuild_target c10 torch_cpu torch_python)
  if(TARGET ${armbuild_target})
    list(APPEND armbuild_targets ${armbuild_target})
  endif()
endforeach()
if(CMAKE_VERSION VERSION_LESS 3.18 OR NOT armbuild_targets)
  return()
endif()

set(armbuild_list "${CMAKE_CURRENT_LIST_DIR}/unity-groups.txt")
if(NOT EXISTS "${armbuild_list}")
  set(armbuild_sources "")
  foreach(armbuild_target IN LISTS armbuild_targets)
    get_target_property(armbuild_files ${armbuild_target} SOURCES)
    get_target_property(armbuild_folder ${armbuild_target} SOURCE_DIR)
    foreach(armbuild_file IN LISTS armbuild_files)
      get_filename_component(armbuild_file "${armbuild_file}" ABSOLUTE BASE_DIR "${armbuild_folder}")
      string(APPEND armbuild_sources "${armbuild_target} ${armbuild_file}\n")
    endforeach()
  endforeach()
  set(armbuild_list "${CMAKE_BINARY_DIR}/unity-groups.txt")
  file(WRITE "${CMAKE_BINARY_DIR}/unity-sources.txt" "${armbuild_sources}")
  execute_process(
    COMMAND "${Python_EXECUTABLE}" cmake/unity_groups.py cmake/headers.yaml "${CMAKE_BINARY_DIR}/unity-sources.txt"
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" OUTPUT_FILE "${armbuild_list}" RESULT_VARIABLE armbuild_status)
  if(NOT armbuild_status EQUAL 0)
    message(FATAL_ERROR "this source's files could not be put in groups; give --disable unity")
  endif()
endif()

file(STRINGS "${armbuild_list}" armbuild_groups REGEX "^[a-z]")
foreach(armbuild_group IN LISTS armbuild_groups)
  separate_arguments(armbuild_group)
  list(POP_FRONT armbuild_group armbuild_name)
  list(TRANSFORM armbuild_group PREPEND "${CMAKE_SOURCE_DIR}/")
  set_source_files_properties(${armbuild_group} TARGET_DIRECTORY ${armbuild_targets}
                              PROPERTIES UNITY_GROUP "${armbuild_name}")
endforeach()

# A file defines these to forbid itself some headers, which the next one may need.
set_target_properties(
  ${armbuild_targets} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_CODE_AFTER_INCLUDE
  "#undef TORCH_ASSERT_NO_OPERATORS\n#undef TORCH_ASSERT_ONLY_METHOD_OPERATORS")
