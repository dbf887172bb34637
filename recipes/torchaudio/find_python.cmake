# setup.py would pass this on.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
set(Python_INCLUDE_DIR ${Python_INCLUDE_DIRS})
