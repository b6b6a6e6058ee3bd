set(site ${PROJECT_BINARY_DIR}/site)
file(MAKE_DIRECTORY ${site}/embed)

add_library(fairground_api OBJECT api.cpp quick_string.cpp)
set_source_files_properties(quick_string.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(fairground_api PUBLIC fairground_io embind)
target_link_options(fairground_api PUBLIC --no-entry -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sWASM_BIGINT
  -sDYNAMIC_EXECUTION=0  # so that a site's content security policy need not allow eval
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)

add_executable(fairground main.cpp)
set_target_properties(fairground PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_libraries(fairground PRIVATE fairground_ui fairground_api)
target_link_options(fairground PRIVATE -sENVIRONMENT=web -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sEXPORTED_RUNTIME_METHODS=GLFW)

# The folder embed is also the npm package.
add_executable(engine figure.cpp)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site}/embed)
target_link_libraries(engine PRIVATE fairground_api)
target_link_options(engine PRIVATE -sENVIRONMENT=web,node)
configure_file(embed/package.json.in ${site}/embed/package.json @ONLY)
configure_file(../docs/embedding.md ${site}/embed/README.md COPYONLY)
foreach(file embed/api.js embed/index.js embed/index.d.ts embed/player.js embed/shared.js ../LICENSE ../NOTICE)
  configure_file(${file} ${site}/embed COPYONLY)
endforeach()

foreach(file page.js autosave.js files.js loading.js touch.js typing.js ../LICENSE ../NOTICE)
  configure_file(${file} ${site} COPYONLY)
endforeach()
add_custom_target(site ALL
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${PROJECT_BINARY_DIR}/generated/fidelity.html
    ${PROJECT_BINARY_DIR}/generated/chinese.ttf ${site}
  COMMAND ${CMAKE_COMMAND} -DSITE=${site} -P ${CMAKE_CURRENT_SOURCE_DIR}/WritePage.cmake)
add_dependencies(site fairground)

foreach(folder ${site} ${site}/embed)
  file(COPY ${PROJECT_BINARY_DIR}/licenses DESTINATION ${folder})
endforeach()
