find_package(CLI11 REQUIRED)

add_library(fairground_files STATIC files.cpp)
target_link_libraries(fairground_files PUBLIC fairground_model)

add_executable(fairground cli.cpp)
target_link_libraries(fairground PRIVATE fairground_io fairground_files CLI11::CLI11)
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  # So that it runs on any machine, and starts sooner.
  target_link_options(fairground PRIVATE -static-libstdc++ -static-libgcc)
endif()
