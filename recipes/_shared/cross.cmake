# The toolchain file of every cross build. The compilers and their flags come from CC, CFLAGS and the like.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR "$ENV{ARMBUILD_MACHINE}")
set(CMAKE_SYSROOT "$ENV{ARMBUILD_SYSROOT}")
set(CMAKE_LIBRARY_ARCHITECTURE "$ENV{ARMBUILD_TRIPLET}")
# For the checks that run a program.
set(CMAKE_CROSSCOMPILING_EMULATOR "$ENV{ARMBUILD_EMULATOR}")

# CMake would look for programs in the sysroot, and for everything else on the build machine as well.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
# A place outside the sysroot that is for the target too, such as the PyTorch that an extension is built against.
list(APPEND CMAKE_FIND_ROOT_PATH $ENV{ARMBUILD_FIND_ROOT})

# A native interpreter, which runs the code generators, would name its own headers.
function(armbuild_preset_directory variables header)
  file(GLOB found ${ARGN})
  if(found)
    list(GET found 0 directory)
    string(REPLACE "/${header}" "" directory "${directory}")
    foreach(variable ${variables})
      set(${variable} "${directory}" CACHE PATH "")
    endforeach()
  endif()
endfunction()
armbuild_preset_directory("Python_INCLUDE_DIR;Python3_INCLUDE_DIR;PYTHON_INCLUDE_DIR" Python.h
                          "${CMAKE_SYSROOT}/usr/include/python3*/Python.h")
armbuild_preset_directory("Python_NumPy_INCLUDE_DIR;Python3_NumPy_INCLUDE_DIR;NUMPY_INCLUDE_DIR;PYTHON3_NUMPY_INCLUDE_DIRS"
                          numpy/arrayobject.h
                          "${CMAKE_SYSROOT}/usr/lib/*/python3-numpy/numpy/*core/include/numpy/arrayobject.h"
                          "${CMAKE_SYSROOT}/usr/lib/python3*/*-packages/numpy/*core/include/numpy/arrayobject.h")

if(NOT "$ENV{ARMBUILD_TOOLCHAIN}" STREQUAL "")
  include("$ENV{ARMBUILD_TOOLCHAIN}")
endif()
