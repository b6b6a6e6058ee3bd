find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  # So that the programs run on any machine, and start sooner.
  add_link_options(-static-libstdc++ -static-libgcc)
endif()

add_library(fairground_files STATIC files.cpp)
target_link_libraries(fairground_files PUBLIC fairground_io)

add_library(fairground_allocator INTERFACE)
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  target_sources(fairground_allocator INTERFACE allocator.cpp)
  target_link_libraries(fairground_allocator INTERFACE mimalloc)
endif()

add_executable(fairground cli.cpp junit.cpp loading.cpp plot.cpp questions.cpp sweep.cpp)
target_link_libraries(fairground PRIVATE fairground_io fairground_files fairground_allocator CLI11::CLI11 Threads::Threads)

if(FAIRGROUND_APP)
  add_executable(fairground-gui file_watch.cpp gui.cpp)
  target_link_libraries(fairground-gui PRIVATE fairground_ui fairground_files fairground_allocator CLI11::CLI11 Threads::Threads)
  target_include_directories(fairground-gui SYSTEM PRIVATE ${FAIRGROUND_SOURCES}/portable_file_dialogs)
endif()
