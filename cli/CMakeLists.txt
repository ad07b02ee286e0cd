# The program holds its own copy of the library, so that it runs wherever it is installed.
file(GLOB program_sources CONFIGURE_DEPENDS *.c)
add_executable(sard_program ${program_sources} $<TARGET_OBJECTS:sard_objects>)
# It exports the library's functions, for plug-ins to call.
set_target_properties(sard_program PROPERTIES
  OUTPUT_NAME sard ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(sard_program PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(sard_program PRIVATE ZLIB::ZLIB Threads::Threads m ${CMAKE_DL_LIBS})
