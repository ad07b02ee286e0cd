# Each test_*.c is a program of its own. It links the objects, to reach what libsard does not export.
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE sard_objects)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
