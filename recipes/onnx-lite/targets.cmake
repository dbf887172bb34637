function(armbuild_adjust_targets)
  # ONNX Runtime registers the operators itself.
  target_compile_definitions(onnx PUBLIC __ONNX_NO_DOC_STRINGS PRIVATE __ONNX_DISABLE_STATIC_REGISTRATION)
  # The earlier versions of operators have names in common with the latest.
  file(GLOB earlier ${ONNX_ROOT}/onnx/defs/*/old.cc)
  set_source_files_properties(${earlier} PROPERTIES UNITY_GROUP earlier)
endfunction()
cmake_language(DEFER CALL armbuild_adjust_targets)
