# Everything that building, linting and testing need, except a browser and an X server.
channels: [conda-forge]
dependencies:
  - gxx_linux-64=16.2.0
  - emscripten=3.1.58  # conda-forge's 4.0.9 cannot link optimised builds
  - clang-tools=19.1.7
  - cmake=4.4.4
  - ninja=1.13.2
  - glfw=3.5.1
  - libgl-devel=1.7.0
  - nlohmann_json=3.12.0
  - doctest=2.5.2
  - cli11=2.7.2
  - utfcpp=4.09
  - libboost-headers=1.91.0
  - mimalloc=3.4.1
  - nodejs=26.10.0
  - python=3.15.1
  - pip
  - shellcheck=0.11.0
