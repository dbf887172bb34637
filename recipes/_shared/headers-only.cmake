# The CMakeLists.txt of a library that is only headers, where its own would download other projects.
cmake_minimum_required(VERSION 3.10)
project(headers NONE)
foreach(directory IN LISTS HEADER_DIRECTORIES)
  install(DIRECTORY "${directory}/" DESTINATION include)
endforeach()
