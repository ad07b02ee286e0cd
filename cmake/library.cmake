# libsard. The objects stand apart so that the C tests can reach what the library does not export.
find_package(Threads REQUIRED)
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/mpi/[a-z_]+\\.c$")
list(FILTER library_sources EXCLUDE REGEX "/src/cuda/[a-z_/]+\\.c$")

# Lists every file that says OPERATORS(stem), so that adding an operator touches only its file.
set(declarations "")
set(entries "")
foreach(source IN LISTS library_sources)
  file(STRINGS ${source} marker REGEX "^OPERATORS\\([a-z0-9_]+\\)")
  if(marker MATCHES "^OPERATORS\\(([a-z0-9_]+)\\)")
    string(APPEND declarations "extern OPERATORS(${CMAKE_MATCH_1});\n")
    string(APPEND entries "    ${CMAKE_MATCH_1}_operators,\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT operator_files.c CONTENT
  "#include \"ir/op.h\"\n\n${declarations}\nconst Op *const OPERATOR_FILES[] = {\n${entries}    NULL};\n")

add_library(sard_objects OBJECT ${library_sources} ${PROJECT_BINARY_DIR}/operator_files.c)
target_include_directories(sard_objects PUBLIC include src)
target_compile_definitions(sard_objects PRIVATE SARD_VERSION="${PROJECT_VERSION}")
target_link_libraries(sard_objects PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})

if(SARD_SANITIZE)
  set(kernel_flags "-DSARD_SANITIZED")
else()
  set(kernel_flags "-O3 -fno-math-errno")
  # These two only multiply loops that the kernels have specialised already.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 9)
    string(APPEND kernel_flags " -fno-split-loops -fno-version-loops-for-strides")
  endif()
endif()
file(GLOB kernel_sources src/simd/*.c)
set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_FLAGS ${kernel_flags})

# These mostly build graphs, once for a plan or an edit, so their size matters more than their speed.
file(GLOB_RECURSE graph_builders src/edit/*.c src/train/*.c)
set_source_files_properties(${graph_builders} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
# Only a processor without vectors runs these, which is not worth many copies of each loop.
set_source_files_properties(src/simd/scalar.c src/simd/quantized_scalar.c
  PROPERTIES COMPILE_OPTIONS -O2)

# The only flags that name an instruction set. Which of these files runs is chosen at start-up.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(instruction_sets scalar avx2 avx512)
  set_source_files_properties(src/simd/avx2.c src/simd/quantized_avx2.c
    PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set(avx512_options -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma)
  set_source_files_properties(src/simd/avx512.c src/simd/quantized_avx512.c
    PROPERTIES COMPILE_OPTIONS "${avx512_options}")
  set_source_files_properties(src/simd/quantized_vnni.c
    PROPERTIES COMPILE_OPTIONS "${avx512_options};-mavx512vnni")
  set_source_files_properties(src/simd/pairs_avx512.c
    PROPERTIES COMPILE_OPTIONS "${avx512_options};-mavx512bf16")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(instruction_sets scalar neon)
  # GCC would hoist a product's loads until the tile's sums no longer fit in registers.
  set_source_files_properties(src/simd/neon.c src/simd/quantized_neon.c
    PROPERTIES COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-fno-schedule-insns>)
else()
  set(instruction_sets scalar)
endif()

add_library(sard SHARED $<TARGET_OBJECTS:sard_objects>)
target_link_libraries(sard PRIVATE Threads::Threads m ${CMAKE_DL_LIBS})
