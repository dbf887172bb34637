# The source takes these libraries for the system's, so it names neither their headers' place nor their own.
include_directories(SYSTEM "${ARMBUILD_LIBRARIES}/include")
link_directories("${ARMBUILD_LIBRARIES}/lib")
