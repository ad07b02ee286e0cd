# A wheel gets the package's built parts and the program; anything else, what a C user needs.
if(SKBUILD)
  install(TARGETS sard LIBRARY DESTINATION sard)
  install(FILES ${PROJECT_BINARY_DIR}/python/sard/_ffi.py DESTINATION sard)
  install(TARGETS sard_program RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS sard sard_program)
  install(DIRECTORY include/sard TYPE INCLUDE)
endif()
