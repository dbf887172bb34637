cmake_minimum_required(VERSION 3.18)
project(heavy CXX)

add_executable(heavy main.cpp heavy.cpp light_one.cpp light_two.cpp)
install(TARGETS heavy)
