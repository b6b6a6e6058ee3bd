# Compiler settings for all of our own code.
add_library(fairground_settings INTERFACE)
target_include_directories(fairground_settings INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/fairground>)
target_compile_features(fairground_settings INTERFACE cxx_std_23)
target_compile_definitions(fairground_settings INTERFACE FAIRGROUND_VERSION="${PROJECT_VERSION}")
target_compile_options(fairground_settings INTERFACE
  "$<BUILD_INTERFACE:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
  $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference>  # it suspects lookups by a temporary string_view
  # A fused multiply-add rounds differently from Go on x86-64 and from WebAssembly.
  -ffp-contract=off -fno-math-errno)

# fairground_layer(NAME [LAYER...]) makes a library of the folder core/NAME, which may include only the layers given.
function(fairground_layer name)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"")
    foreach(line IN LISTS includes)
      string(REGEX REPLACE "^#include \"(core/)?([a-z]+)/.*" "\\2" layer "${line}")
      if(NOT layer STREQUAL name AND NOT layer IN_LIST ARGN)
        message(FATAL_ERROR "${file}: core/${name} may not use ${layer}")
      endif()
    endforeach()
  endforeach()
  add_library(fairground_${name} STATIC ${files})
  set_property(GLOBAL APPEND PROPERTY FAIRGROUND_LAYERS fairground_${name})
  list(TRANSFORM ARGN PREPEND fairground_)
  target_link_libraries(fairground_${name} PUBLIC fairground_settings ${ARGN})
endfunction()
