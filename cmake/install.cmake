# An optional library is looked for beside libsard, and then along the program's run path. In a
# wheel the way from the program to the package depends on the Python, so each gets its own copy.
function(install_optional_library target)
  if(SKBUILD)
    install(TARGETS ${target} LIBRARY DESTINATION sard)
    install(TARGETS ${target} LIBRARY DESTINATION ${SKBUILD_DATA_DIR}/lib/sard)
    set(from_program ../lib/sard)
  else()
    install(TARGETS ${target} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
    file(RELATIVE_PATH from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  endif()
  if(SARD_BUILD_PROGRAM)
    set_target_properties(sard_program PROPERTIES
      INSTALL_RPATH "$ORIGIN/${from_program}" BUILD_WITH_INSTALL_RPATH ON)
  endif()
endfunction()

# A wheel gets the package's built parts and the program; anything else, what a C user needs.
if(SKBUILD)
  install(TARGETS sard LIBRARY DESTINATION sard)
  install(FILES ${PROJECT_BINARY_DIR}/python/sard/_ffi.py DESTINATION sard)
  install(TARGETS sard_program RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

# A wheel cannot hold the links that a version brings.
set_target_properties(sard PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# An archive ignores visibility, so internal names would clash with a user's. Joined into one
# object, they can be made local.
set(joined ${PROJECT_BINARY_DIR}/sard_joined.o)
add_custom_command(OUTPUT ${joined}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib $<TARGET_OBJECTS:sard_objects> -o ${joined}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden --discard-locals ${joined}
  DEPENDS sard_objects $<TARGET_OBJECTS:sard_objects>
  COMMENT "Joining the objects of libsard.a" COMMAND_EXPAND_LISTS VERBATIM)
add_library(sard_static STATIC ${joined})
set_target_properties(sard_static PROPERTIES OUTPUT_NAME sard LINKER_LANGUAGE C)
target_link_libraries(sard_static INTERFACE -pthread m ${CMAKE_DL_LIBS})

# These names serve a project that takes sard in with add_subdirectory, as they do an installed one.
foreach(library sard sard_static)
  set_property(TARGET ${library} PROPERTY INTERFACE_INCLUDE_DIRECTORIES
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  add_library(sard::${library} ALIAS ${library})
endforeach()

install(TARGETS sard sard_static EXPORT sard INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sard TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
if(SARD_BUILD_PROGRAM)
  install(TARGETS sard_program)
endif()

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sard)
write_basic_package_version_file(sardConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT sard NAMESPACE sard:: FILE sardConfig.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/sardConfigVersion.cmake DESTINATION ${package_folder})

# Paths are relative to the file, since `cmake --install --prefix` chooses the place only later.
file(RELATIVE_PATH pkgconfig_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sard.pc.in sard.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sard.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
