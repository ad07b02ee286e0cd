# The tests of libsard_cuda. `ctest -C gpu -L gpu` runs them on a GPU. A plain ctest runs them on the
# stand-in, at a smaller size.
if(NOT TARGET sard_cuda)
  return()
endif()
set(folder ${CMAKE_CURRENT_LIST_DIR})

add_library(gpu_models OBJECT bench/gpu/models.c)
target_include_directories(gpu_models PUBLIC bench/gpu tests/c include src)

add_custom_target(gpu_programs)
add_dependencies(gpu_programs sard_cuda test_kernels test_kernels_moves test_kernels_recurrent)
file(GLOB gpu_tests CONFIGURE_DEPENDS ${folder}/test_*.c)
foreach(source IN LISTS gpu_tests ITEMS bench/gpu/time_step.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(gpu_${name} ${source})
  set_target_properties(gpu_${name} PROPERTIES OUTPUT_NAME ${name} BUILD_RPATH ${PROJECT_BINARY_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/gpu)
  target_link_libraries(gpu_${name} PRIVATE sard_objects gpu_models)
  add_dependencies(gpu_programs gpu_${name})
endforeach()

set(common SARD_CACHE=${PROJECT_BINARY_DIR}/gpu/cache SARD_TEST_DEVICE=cuda)

function(test_on_gpu name environment program)
  add_test(NAME gpu_${name} COMMAND ${program} ${ARGN} CONFIGURATIONS gpu)
  set_tests_properties(gpu_${name} PROPERTIES LABELS gpu ENVIRONMENT "${common};${environment}")
endfunction()

function(test_on_stand_in name environment program)
  if(TARGET cuda_stand_in)
    add_test(NAME stand_in_${name} COMMAND ${program} ${ARGN})
    set_tests_properties(stand_in_${name} PROPERTIES
      ENVIRONMENT "${common};LD_PRELOAD=$<TARGET_FILE:cuda_stand_in>;${environment}")
  endif()
endfunction()

if(TARGET sard_emulator)
  file(GLOB stand_in_sources CONFIGURE_DEPENDS ${folder}/stand_in/*.c)
  if(NOT NCCL_found)
    list(FILTER stand_in_sources EXCLUDE REGEX "/nccl\\.c$")
  endif()
  add_library(cuda_stand_in MODULE ${stand_in_sources})
  target_compile_definitions(cuda_stand_in PRIVATE NVRTC_PATH="${SARD_NVRTC_LIBRARY}")
  target_link_libraries(cuda_stand_in PRIVATE sard_emulator sard_cuda_headers m)
endif()

foreach(model mlp cnn resnet18 mobilenetv2 minilm resnet50)
  test_on_gpu(${model} "" gpu_test_models ${model})
  if(NOT model STREQUAL resnet50)
    test_on_stand_in(${model} "" gpu_test_models ${model} miniature)
  endif()
endforeach()

foreach(name placement precisions training)
  test_on_gpu(${name} "" gpu_test_${name})
  test_on_stand_in(${name} "" gpu_test_${name})
endforeach()

# The random trials of the CPU's kernels, in shares that run side by side.
set_property(TARGET test_kernels test_kernels_moves test_kernels_recurrent
  PROPERTY BUILD_RPATH ${PROJECT_BINARY_DIR})
foreach(share RANGE 7)
  test_on_gpu(kernels_${share} SARD_TEST_SHARE=${share}/8 test_kernels 0 1)
endforeach()
test_on_gpu(moves SARD_TEST_SHARE=0/3 test_kernels_moves 0 1)
test_on_gpu(recurrent SARD_TEST_SHARE=0/5 test_kernels_recurrent 0 1)
test_on_stand_in(kernels SARD_TEST_SHARE=2/29 test_kernels 0 1)

test_on_stand_in(sm_90 STAND_IN_IS_DRY=1 gpu_test_compiling cuda:0 float32 bfloat16)
test_on_stand_in(sm_80 STAND_IN_IS_DRY=1 gpu_test_compiling cuda:1 float32 bfloat16)
