# What they write has to match the Protobuf and the SLEEF in this same tree.
cmake_minimum_required(VERSION 3.18)
project(generators C CXX)

# Each runs for a moment, so optimising them would cost more than it saves.
set(CMAKE_CXX_FLAGS_RELEASE -DNDEBUG)
foreach(part protobuf_BUILD_TESTS protobuf_WITH_ZLIB BUILD_TESTS BUILD_DFT SLEEF_BUILD_TESTS SLEEF_BUILD_DFT
             SLEEF_ENABLE_TLFLOAT)
  set(${part} OFF CACHE BOOL "")
endforeach()
add_subdirectory(third_party/protobuf/cmake EXCLUDE_FROM_ALL)
add_subdirectory(third_party/sleef EXCLUDE_FROM_ALL)

add_custom_target(generators ALL)
foreach(name protoc mkrename mkrename_gnuabi mkmasked_gnuabi mkalias mkdisp addSuffix)
  if(TARGET ${name})
    add_dependencies(generators ${name})
    install(PROGRAMS $<TARGET_FILE:${name}> DESTINATION bin RENAME ${name})
  endif()
endforeach()
