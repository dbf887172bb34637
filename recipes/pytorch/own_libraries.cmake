# The source takes these libraries for the system's, so it names neither their headers' place nor their own.
include_directories(SYSTEM "${ARMBUILD_LIBRARIES}/include")
link_directories("${ARMBUILD_LIBRARIES}/lib")

# A cross-built Protobuf has no compiler, and the source insists on one.
if(CMAKE_CROSSCOMPILING)
  add_executable(protobuf::protoc IMPORTED)
  set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION "${Protobuf_PROTOC_EXECUTABLE}")
endif()
