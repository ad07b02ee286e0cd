# Each test_*.c is a program of its own. It links the objects, to reach what libsard does not export.
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE sard_objects)
  if(name MATCHES "^test_kernels")
    # Where they are ten times as slow, the kernels' trials run one round of seeds in place of two.
    set(rounds "")
    if(name MATCHES "^test_kernels(_pipelines|_recurrent)?$" AND (SARD_SANITIZE OR CMAKE_CROSSCOMPILING_EMULATOR))
      set(rounds 0 1)
    endif()
    foreach(isa IN LISTS instruction_sets)
      add_test(NAME ${name}_${isa} COMMAND ${name} ${rounds})
      set_tests_properties(${name}_${isa} PROPERTIES ENVIRONMENT SARD_ISA=${isa} SKIP_RETURN_CODE 77)
    endforeach()
  else()
    add_test(NAME ${name} COMMAND ${name})
  endif()
endforeach()

# These are slow under QEMU, and the host runs them. QEMU 7.2 itself aborts when test_pool's child starts threads.
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set_tests_properties(test_kernels_scalar test_kernels_moves_scalar test_kernels_quantized_scalar
    test_kernels_pipelines_scalar test_kernels_recurrent_scalar test_damaged_files test_out_of_memory test_pool PROPERTIES DISABLED TRUE)
endif()

if(NOT SARD_SANITIZE AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  add_test(NAME test_limits_long COMMAND test_limits --long)
endif()

target_link_options(test_kernels_bfloat16 PRIVATE LINKER:--wrap=pair_kernels)
target_compile_definitions(test_kernels_bfloat16 PRIVATE SARD_SANITIZED) # its kernels need no speed
target_link_options(test_kernels_pipelines PRIVATE LINKER:--wrap=machine_l2_cache_bytes)
# What allocator.h stands in for.
set(allocating malloc calloc realloc posix_memalign open_memstream free newlocale freelocale
  mmap munmap pthread_create pthread_join
  arena_array arena_buffer arena_copy arena_string arena_format arena_on_free list_reserve)
list(TRANSFORM allocating PREPEND LINKER:--wrap=)
target_link_options(test_allocation PRIVATE ${allocating})
target_link_options(test_out_of_memory PRIVATE ${allocating})
target_link_options(test_stream PRIVATE ${allocating})
target_link_options(test_interrupted_saves PRIVATE
  LINKER:--wrap=writev,--wrap=fsync,--wrap=link,--wrap=rename,--wrap=unlink)
# The public headers and their macros are standard C11.
target_compile_options(test_api PRIVATE -pedantic-errors)
target_compile_options(test_typed_calls PRIVATE -pedantic-errors)

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  add_executable(test_headers test_headers.cpp)
  set_property(TARGET test_headers PROPERTY COMPILE_OPTIONS -Wall -Wextra -pedantic-errors)
  target_link_libraries(test_headers PRIVATE sard)
  add_test(NAME test_headers COMMAND test_headers)
endif()
