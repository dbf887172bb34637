function(armbuild_only_lite)
  set_target_properties(libprotobuf PROPERTIES EXCLUDE_FROM_ALL ON)
  # Some files leave their macros defined, which the next would refuse.
  set_target_properties(libprotobuf-lite PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_CODE_AFTER_INCLUDE "#ifdef PROTOBUF_VERSION\n#include <google/protobuf/port_undef.inc>\n#endif")
endfunction()
cmake_language(DEFER CALL armbuild_only_lite)
