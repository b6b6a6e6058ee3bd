# The app's state and edits, which need no window.
set(state_sources debugger.cpp edits.cpp history.cpp importer.cpp inquiry.cpp player.cpp workbench.cpp)
add_library(fairground_workbench STATIC ${state_sources})
target_link_libraries(fairground_workbench PUBLIC fairground_io)

if(NOT FAIRGROUND_APP)
  return()
endif()

find_package(Python3 REQUIRED)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB gallery CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.yaml)
add_custom_command(
  OUTPUT ${generated}/assets.cpp ${generated}/fidelity.html
  BYPRODUCTS ${generated}/icons.h
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tools/embed_assets.py ${PROJECT_SOURCE_DIR} ${generated}
  DEPENDS ${PROJECT_SOURCE_DIR}/tools/embed_assets.py ${PROJECT_SOURCE_DIR}/docs/fidelity.md ${gallery}
  COMMENT "Embedding fonts and the gallery")
add_custom_command(
  OUTPUT ${generated}/chinese.ttf ${generated}/chinese.cpp
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tools/embed_assets.py ${PROJECT_SOURCE_DIR} ${generated} chinese
  DEPENDS ${PROJECT_SOURCE_DIR}/tools/embed_assets.py
  COMMENT "Preparing the Chinese font")
add_library(fairground_assets STATIC ${generated}/assets.cpp ${generated}/chinese.ttf
  $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:${generated}/chinese.cpp>)
target_link_libraries(fairground_assets PRIVATE fairground_settings)
target_include_directories(fairground_assets SYSTEM PUBLIC ${generated})
set_target_properties(fairground_assets PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources ${state_sources})
add_library(fairground_ui STATIC ${sources})
target_link_libraries(fairground_ui PUBLIC fairground_workbench fairground_assets imgui)
if(NOT EMSCRIPTEN)
  target_compile_options(fairground_ui PRIVATE -Os)  # it compiles sooner
endif()
