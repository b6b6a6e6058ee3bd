set(FAIRGROUND_PREFIX "" CACHE PATH "Where the header-only libraries are installed, if not in the usual places")
set(FAIRGROUND_SOURCES "" CACHE PATH
  "A folder with the sources of rapidyaml, md4c, imgui, ImGuiColorTextEdit and portable_file_dialogs")

# Links only the named headers into the build, because the rest of a host's include folder breaks WebAssembly builds.
function(fairground_headers target)
  set(folder ${PROJECT_BINARY_DIR}/include/${target})
  file(MAKE_DIRECTORY ${folder})
  foreach(entry IN LISTS ARGN)
    find_path(${target}_${entry} ${entry} HINTS ${FAIRGROUND_PREFIX}/include PATH_SUFFIXES utf8cpp
      REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    file(CREATE_LINK ${${target}_${entry}}/${entry} ${folder}/${entry} SYMBOLIC)
  endforeach()
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${folder}>)
endfunction()

fairground_headers(json nlohmann)
fairground_headers(utfcpp utf8.h utf8)
fairground_headers(boost boost)
if(NOT EMSCRIPTEN)
  find_package(mimalloc REQUIRED)
endif()

block()
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
  set(CMAKE_UNITY_BUILD OFF)

  set(RYML_INSTALL OFF CACHE BOOL "")
  set(RYML_WITH_TAB_TOKENS ON CACHE BOOL "")
  add_subdirectory(${FAIRGROUND_SOURCES}/rapidyaml rapidyaml EXCLUDE_FROM_ALL SYSTEM)

  add_library(md4c STATIC ${FAIRGROUND_SOURCES}/md4c/src/md4c.c)
  target_include_directories(md4c SYSTEM PUBLIC $<BUILD_INTERFACE:${FAIRGROUND_SOURCES}/md4c/src>)
  target_compile_definitions(md4c PRIVATE MD4C_USE_ASCII)  # only code blocks are read, so no Unicode tables
  target_compile_options(md4c PRIVATE -Os)

  if(FAIRGROUND_APP)
    set(imgui ${FAIRGROUND_SOURCES}/imgui)
    set(editor ${FAIRGROUND_SOURCES}/ImGuiColorTextEdit)
    file(GLOB imgui_sources ${imgui}/imgui*.cpp)
    list(FILTER imgui_sources EXCLUDE REGEX "demo.cpp$")
    add_library(imgui STATIC ${imgui_sources} ${imgui}/misc/cpp/imgui_stdlib.cpp ${editor}/TextEditor.cpp
      ${imgui}/backends/imgui_impl_glfw.cpp ${imgui}/backends/imgui_impl_opengl3.cpp)
    target_include_directories(imgui SYSTEM PUBLIC ${imgui} ${imgui}/backends ${imgui}/misc/cpp ${editor})
    target_compile_definitions(imgui PUBLIC IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_DEFAULT_FONT
      IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_USE_WCHAR32)
    target_compile_options(imgui PRIVATE -w)
    if(EMSCRIPTEN)
      target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
    else()
      target_compile_options(imgui PRIVATE -Os)
      find_package(glfw3 3.4 REQUIRED)
      target_link_libraries(imgui PUBLIC glfw ${CMAKE_DL_LIBS})
      target_compile_definitions(imgui PRIVATE IMGUI_IMPL_GLFW_DISABLE_X11 IMGUI_IMPL_GLFW_DISABLE_WAYLAND)
    endif()
  endif()
endblock()
