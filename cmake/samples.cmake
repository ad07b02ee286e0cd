# Each FOLDER/NAME.c becomes BUILD/FOLDER/NAME.
function(add_programs group folder)
  add_custom_target(${group})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${folder}_${name} ${source})
    set_target_properties(${folder}_${name} PROPERTIES
      OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    target_link_libraries(${folder}_${name} PRIVATE ${ARGN})
    add_dependencies(${group} ${folder}_${name})
  endforeach()
endfunction()

if(TARGET ZLIB::ZLIB)
  add_programs(c_examples examples sard ZLIB::ZLIB m)
endif()
add_programs(benchmarks bench sard_objects)
add_programs(c_tools tools sard_objects)
