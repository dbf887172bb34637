format: 3
description: cpp-httplib, without TLS or compression
product: tree
versions:
  "0.18": {debian: {package: cpp-httplib, suite: trixie, skip: ["*.debian.tar.*"]}}
features:
  clang: {description: Compile with Clang, default: yes, build-packages: [clang, lld]}
build-packages: [python3]
variables:
  HTTPLIB_COMPILE: "ON"
  HTTPLIB_USE_OPENSSL_IF_AVAILABLE: "OFF"
  HTTPLIB_USE_ZLIB_IF_AVAILABLE: "OFF"
  HTTPLIB_USE_BROTLI_IF_AVAILABLE: "OFF"
package:
  - [cmake, --install, $build]
