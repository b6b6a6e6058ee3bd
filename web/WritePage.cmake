# A compressed response does not say how long it is once unpacked, so the page tells its loading bar.
file(SIZE ${SITE}/fairground.wasm WASM_BYTES)
configure_file(${CMAKE_CURRENT_LIST_DIR}/index.html ${SITE}/index.html @ONLY)
