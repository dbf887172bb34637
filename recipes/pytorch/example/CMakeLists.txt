cmake_minimum_required(VERSION 3.10)
project(example C CXX)
find_package(Torch REQUIRED)
# Torch's target does not pass its standard on, and Clang before 16 starts from C++14.
get_target_property(CMAKE_CXX_STANDARD torch CXX_STANDARD)
add_executable(example main.cpp)
target_link_libraries(example ${TORCH_LIBRARIES})
