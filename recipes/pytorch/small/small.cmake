# Compiles only what cut_down.py has kept. What the rest would have defined gets a stand-in before the link.
file(STRINGS cmake/left-out.txt armbuild_left_out)
list(TRANSFORM armbuild_left_out PREPEND "${CMAKE_SOURCE_DIR}/")
file(STRINGS cmake/left-out-generated.txt armbuild_left_out_generated)
list(JOIN armbuild_left_out_generated "|" armbuild_left_out_generated)

function(armbuild_cut_down target)
  get_target_property(files ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  set(kept "")
  foreach(file IN LISTS files)
    get_filename_component(whole "${file}" ABSOLUTE BASE_DIR "${folder}")
    if(NOT whole IN_LIST armbuild_left_out AND NOT whole MATCHES "/(${armbuild_left_out_generated})[.]cpp$")
      list(APPEND kept "${file}")
      # A warning of its own would cost a few files a precompiled header of their own.
      get_source_file_property(flags "${whole}" TARGET_DIRECTORY ${target} COMPILE_FLAGS)
      if(flags STREQUAL "-Wno-deprecated-declarations")
        set_property(SOURCE "${whole}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_FLAGS)
      endif()
    endif()
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES ${kept})
  # Emptied functions leave others unused.
  target_compile_options(${target} PRIVATE -w -ffunction-sections -fdata-sections)
  target_link_options(${target} PRIVATE LINKER:--gc-sections LINKER:-Bsymbolic-functions LINKER:--strip-all)
  set_property(TARGET ${target} PROPERTY CXX_LINKER_LAUNCHER
               "${Python_EXECUTABLE}" "${CMAKE_SOURCE_DIR}/cmake/stand_ins.py" "${CMAKE_NM}")
endfunction()

armbuild_cut_down(torch_cpu)
armbuild_cut_down(torch_python)

# For cold_code.cmake. An operator passes through these once, whatever the size of its tensors.
set(armbuild_also_cold "^torch/csrc/")
