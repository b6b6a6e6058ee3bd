fairground_headers(doctest doctest)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_library(fairground_readers STATIC fuzz/readers.cpp)
target_link_libraries(fairground_readers PUBLIC fairground_workbench)
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  add_executable(fairground-fuzz fuzz/main.cpp)
  target_link_libraries(fairground-fuzz PRIVATE fairground_readers -fsanitize=fuzzer)
endif()

add_executable(fairground-tests ${sources})
target_link_libraries(fairground-tests PRIVATE fairground_readers doctest json)
target_compile_definitions(fairground-tests PRIVATE FAIRGROUND_ROOT="${PROJECT_SOURCE_DIR}")
target_compile_options(fairground-tests PRIVATE -O0)  # their own code takes longer to optimise than to run
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(fairground-follow conformance/volcano/follow.cpp conformance/volcano/steered_chooser.cpp)
target_link_libraries(fairground-follow PRIVATE fairground_io json)

add_executable(fairground-retrace conformance/yunikorn/retrace.cpp)
target_link_libraries(fairground-retrace PRIVATE fairground_io json)
