# Each component becomes an archive of its own.
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY OFF)
set(CPACK_STRIP_FILES ON)

if(EMSCRIPTEN)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/site/ DESTINATION . COMPONENT site)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_COMPONENTS_ALL site)
  set(CPACK_ARCHIVE_SITE_FILE_NAME fairground-site-${PROJECT_VERSION})
  include(CPack)
  return()
endif()

include(CMakePackageConfigHelpers)
set(CPACK_GENERATOR TGZ)
set(CPACK_COMPONENTS_ALL cli core)

set_target_properties(fairground PROPERTIES INSTALL_RPATH $ORIGIN/../lib/fairground)
install(TARGETS fairground DESTINATION bin COMPONENT cli)
install(IMPORTED_RUNTIME_ARTIFACTS mimalloc LIBRARY DESTINATION lib/fairground COMPONENT cli)
install(FILES native/completion/fairground.bash DESTINATION share/bash-completion/completions RENAME fairground
  COMPONENT cli)

if(FAIRGROUND_APP)
  list(APPEND CPACK_COMPONENTS_ALL gui)
  set_target_properties(fairground-gui PROPERTIES INSTALL_RPATH $ORIGIN/../lib/fairground)
  install(TARGETS fairground-gui DESTINATION bin COMPONENT gui)
  install(IMPORTED_RUNTIME_ARTIFACTS glfw mimalloc LIBRARY DESTINATION lib/fairground COMPONENT gui)
endif()

get_property(layers GLOBAL PROPERTY FAIRGROUND_LAYERS)
set_target_properties(fairground_io PROPERTIES EXPORT_NAME core)
install(TARGETS ${layers} fairground_settings ryml md4c json utfcpp boost EXPORT Fairground
  ARCHIVE DESTINATION lib/fairground COMPONENT core)
install(DIRECTORY core DESTINATION include/fairground COMPONENT core FILES_MATCHING PATTERN *.h)
install(EXPORT Fairground NAMESPACE Fairground:: FILE FairgroundConfig.cmake DESTINATION lib/cmake/Fairground
  COMPONENT core)
write_basic_package_version_file(FairgroundConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/FairgroundConfigVersion.cmake DESTINATION lib/cmake/Fairground COMPONENT core)

string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} key)
  set(CPACK_ARCHIVE_${key}_FILE_NAME fairground-${component}-${PROJECT_VERSION}-${platform})
  set(folder share/doc/fairground-${component})
  install(FILES LICENSE NOTICE DESTINATION ${folder} COMPONENT ${component})
  install(DIRECTORY ${PROJECT_BINARY_DIR}/licenses DESTINATION ${folder} COMPONENT ${component})
endforeach()
include(CPack)
