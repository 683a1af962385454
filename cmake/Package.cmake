# The target `package` makes a .deb of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tenet)
set(CPACK_PACKAGE_CONTACT "The Tenet project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Tenet runs agents written in AgentSpeak. This package has the command, the
C++ library with its headers, the manual and the examples.")

# CPack finds what the command is linked to. It cannot see the three libraries that are loaded on
# first use, nor those that programs which link libtenet.a need.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4 (>= 7.87), libpq5 (>= 14), libnats3.4, libsqlite3-0, libpcre2-8-0, libpugixml1v5")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)

include(CPack)
