set(site ${PROJECT_BINARY_DIR}/site)
file(MAKE_DIRECTORY ${site})

add_executable(fairground api.cpp main.cpp)
set_target_properties(fairground PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_libraries(fairground PRIVATE fairground_ui embind)
target_link_options(fairground PRIVATE --no-entry
  -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sWASM_BIGINT
  -sDYNAMIC_EXECUTION=0  # so that a site's content security policy need not allow eval
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)

foreach(file index.html page.js api.js autosave.js files.js ../LICENSE ../NOTICE)
  configure_file(${file} ${site} COPYONLY)
endforeach()
add_custom_target(site ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${PROJECT_BINARY_DIR}/generated/fidelity.html ${site})
add_dependencies(site fairground)

function(bundle_licence name file)
  configure_file(${file} ${site}/licenses/${name}.txt COPYONLY)
endfunction()
bundle_licence(dear-imgui ${FAIRGROUND_SOURCES}/imgui/LICENSE.txt)
bundle_licence(imgui-color-text-edit ${FAIRGROUND_SOURCES}/ImGuiColorTextEdit/LICENSE)
bundle_licence(rapidyaml ${FAIRGROUND_SOURCES}/rapidyaml/LICENSE.txt)
bundle_licence(md4c ${FAIRGROUND_SOURCES}/md4c/LICENSE.md)
bundle_licence(inter  ${PROJECT_SOURCE_DIR}/node_modules/inter-ui/LICENSE.txt)
bundle_licence(jetbrains-mono ${PROJECT_SOURCE_DIR}/node_modules/@fontsource/jetbrains-mono/LICENSE)
bundle_licence(lucide ${PROJECT_SOURCE_DIR}/node_modules/lucide-static/LICENSE)
bundle_licence(emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
bundle_licence(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
bundle_licence(libcxx ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)
