format: 5
description: cpp-httplib, without TLS or compression
product: tree
versions:
  "0.18": {debian: {package: cpp-httplib, suite: trixie, skip: ["*.debian.tar.*"]}}
instead-of: {libcpp-httplib-dev: "0.11"}
build-packages: [python3]
variables:
  HTTPLIB_COMPILE: "ON"
  HTTPLIB_USE_OPENSSL_IF_AVAILABLE: "OFF"
  HTTPLIB_USE_ZLIB_IF_AVAILABLE: "OFF"
  HTTPLIB_USE_BROTLI_IF_AVAILABLE: "OFF"
  CMAKE_BUILD_TYPE: Release
  CMAKE_INSTALL_PREFIX: $out
package:
  - [cmake, --install, $build]
