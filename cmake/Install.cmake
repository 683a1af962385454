# What `cmake --install` puts in place. No file names the prefix, so the whole tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(DIRECTORY include/tenet TYPE INCLUDE)
install(TARGETS tenet_archive EXPORT Tenet INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Tenet)
install(EXPORT Tenet NAMESPACE Tenet:: FILE TenetTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(TenetConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/TenetConfig.cmake ${PROJECT_BINARY_DIR}/TenetConfigVersion.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_library
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN tenet_installed_flags " " flags)
configure_file(cmake/tenet.pc.in tenet.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tenet.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/tenet)
install(FILES LICENSE DESTINATION ${documents} RENAME copyright)

if(NOT TENET_COMMAND)
  return()
endif()

install(TARGETS tenet)
install(FILES README.md CHANGELOG.md packaging/tenet-node@.service DESTINATION ${documents})
install(DIRECTORY docs examples DESTINATION ${documents} USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE PATTERN "*.db*" EXCLUDE)

install(FILES packaging/completion/tenet.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME tenet)
install(FILES packaging/completion/tenet.fish
  DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks in the first under /usr, and in the second under /usr/local.
foreach(folder vendor-completions site-functions)
  install(FILES packaging/completion/tenet.zsh
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _tenet)
endforeach()

# The licences of what is compiled in, where the system has them.
foreach(package libboost1.81-dev libbsd-dev libcli11-dev libedit-dev libfmt-dev libmd-dev libpcre2-dev
                libpugixml-dev libtinfo6 libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} DESTINATION ${documents}/licences RENAME ${package} OPTIONAL)
endforeach()
file(GLOB vendored web/page/vendor/*.LICENSE)
install(FILES ${vendored} DESTINATION ${documents}/licences)

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/Package.cmake)
endif()
