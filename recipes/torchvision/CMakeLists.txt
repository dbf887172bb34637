# The two libraries of torchvision's wheel.
cmake_minimum_required(VERSION 3.18)
project(torchvision C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(Torch REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)

function(add_extension name)
  list(TRANSFORM ARGN PREPEND torchvision/csrc/)
  file(GLOB sources ${ARGN})
  add_library(${name} MODULE ${sources})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_include_directories(${name} PRIVATE torchvision/csrc ${Python3_INCLUDE_DIRS})
  target_link_libraries(${name} PRIVATE torch)
  install(TARGETS ${name} DESTINATION torchvision)
endfunction()

add_extension(_C *.cpp ops/*.cpp ops/autocast/*.cpp ops/autograd/*.cpp ops/cpu/*.cpp ops/quantized/cpu/*.cpp)
# Without NVJPEG_FOUND, the files in cuda/ only say that it is missing.
add_extension(image io/image/*.cpp io/image/cpu/*.cpp io/image/cpu/giflib/*.c io/image/cuda/*.cpp)
target_compile_definitions(image PRIVATE JPEG_FOUND=1 PNG_FOUND=1)
target_link_libraries(image PRIVATE JPEG::JPEG PNG::PNG)
