# Every kind of job, each adding the edition's number to what the program prints, so a stale output shows.
cmake_minimum_required(VERSION 3.18)
# Testing the compiler would take most of an emulated board's time.
set(CMAKE_C_COMPILER_ID GNU)
set(CMAKE_C_COMPILER_ID_RUN TRUE)
set(CMAKE_C_COMPILER_FORCED TRUE)
set(CMAKE_EXECUTABLE_FORMAT ELF)
set(CMAKE_BUILD_WITH_INSTALL_RPATH TRUE)
project(sums C)

file(STRINGS edition.txt EDITION)
configure_file(configured.h.in configured.h)

add_custom_command(
  OUTPUT generated.h generated.c
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/generate.sh ${CMAKE_CURRENT_SOURCE_DIR}/edition.txt
  DEPENDS generate.sh edition.txt)

add_library(parts STATIC generated.c)
foreach(part RANGE 1 5)
  configure_file(part.c.in part${part}.c)
  target_sources(parts PRIVATE part${part}.c)
endforeach()
target_include_directories(parts PUBLIC ${CMAKE_CURRENT_BINARY_DIR})

add_executable(sums main.c)
target_link_libraries(sums parts)
install(TARGETS sums)
install(FILES edition.txt DESTINATION share)
