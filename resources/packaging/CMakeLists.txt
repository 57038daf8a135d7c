# What `cmake --install` installs, and the .deb that CPack makes of it. make-archive starts from the same files.
include(GNUInstallDirs)
string(TIMESTAMP PACKAGE_DATE %Y-%m-%d UTC)
set(made ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATADIR})
configure_file(minikafka.metainfo.xml.in app.minikafka.minikafka.metainfo.xml @ONLY)
configure_file(minikafka.1.in minikafka.1 @ONLY)
file(ARCHIVE_CREATE OUTPUT ${made}/minikafka.1.gz PATHS ${made}/minikafka.1 FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)

install(TARGETS minikafka)
install(DIRECTORY ${PROJECT_BINARY_DIR}/web DESTINATION ${data}/minikafka OPTIONAL) # If ./run web has made it.
install(FILES minikafka.desktop DESTINATION ${data}/applications)
install(FILES ../icons/minikafka.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${made}/app.minikafka.minikafka.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${made}/minikafka.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES minikafka.bash DESTINATION ${data}/bash-completion/completions RENAME minikafka)
install(FILES minikafka.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _minikafka)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(MINIKAFKA_PACKAGER "The Mini Kafka project <minikafka@example.invalid>" CACHE STRING "The .deb's maintainer")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${MINIKAFKA_PACKAGER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "learn Kafka by running a real broker and watching it")
set(CPACK_PACKAGE_DESCRIPTION "A partition is a strip of records, and each consumer group is a flag that you
can drag. Buttons, curl, students' phones and real Kafka clients all drive the
same log, and lessons check their own goals.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while it runs, which no look at the binary would find. Qt's SVG plugins have a package since 6.7.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.7), fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "curl, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS kcat)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
