# Compiles each line of unity-groups.txt as one file, so that its templates are instantiated and optimised once.
# A line is the group's name, which starts with that of its precompiled header, and then its files.
# A file that the build does not have, or that has flags of its own, is left as it is.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/unity-groups.txt" armbuild_groups REGEX "^[a-z]")
set(armbuild_targets c10 torch_cpu)
if(TARGET torch_python)
  list(APPEND armbuild_targets torch_python)
endif()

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
