# What `cmake --install` and CPack put where. Nothing installed names the prefix or the checkout.

# The program's own tables make its man page and completion.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/tacit.1.gz ${generated}/tacit.bash
  COMMAND tacit --generate man > ${generated}/tacit.1
  COMMAND gzip -9nf ${generated}/tacit.1
  COMMAND tacit --generate bash > ${generated}/tacit.bash
  DEPENDS tacit
  COMMENT "Writing the man page and the completion"
  VERBATIM)
add_custom_target(manual ALL DEPENDS ${generated}/tacit.1.gz ${generated}/tacit.bash)

# pack_install/1 runs this build, and then its install step. A pack stays in its own folder.
if(DEFINED ENV{SWIPL_PACK_VERSION})
  return()
endif()

set_target_properties(tacit tacit_module PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tacit)
install(DIRECTORY examples kb DESTINATION ${CMAKE_INSTALL_DATADIR}/tacit)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES ${generated}/tacit.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/tacit.bash RENAME tacit
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# library(tacit) is a pack, which stock swipl finds by itself under /usr, /usr/local and ~/.local.
set(pack ${CMAKE_INSTALL_DATADIR}/swi-prolog/pack/tacit)
get_target_property(swipl swipl::swipl LOCATION)
execute_process(COMMAND ${swipl} --arch OUTPUT_VARIABLE swipl_arch OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
install(FILES pack.pl DESTINATION ${pack})
install(DIRECTORY prolog kb DESTINATION ${pack})
install(TARGETS tacit_module DESTINATION ${pack}/lib/${swipl_arch})

# The saved state in the program loads only in a Prolog of the same ABI, which Debian names.
execute_process(COMMAND ${swipl} --abi-version OUTPUT_VARIABLE swipl_abi
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE swipl- swi-prolog- swipl_abi ${swipl_abi})
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The tacit maintainers" CACHE STRING "The package's maintainer")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "tacit suggests rules about who may see what, why, where and when, in Prolog\nand in English. A policy changes only when its owner agrees.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, curl, gringo, swi-prolog-nox, ${swipl_abi}, tzdata")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, caddy, xdg-utils")
# Only the package has the service of a household, and makes its user.
set(debian ${PROJECT_SOURCE_DIR}/src/cmake/debian)
install(FILES ${debian}/tacit.service DESTINATION /lib/systemd/system
        COMPONENT service EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};tacit;ALL;/;${PROJECT_BINARY_DIR};tacit;service;/")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${debian}/postinst ${debian}/prerm ${debian}/postrm)
include(CPack)
