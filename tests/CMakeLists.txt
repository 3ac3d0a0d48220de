find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

animaudit_library(fixtures PUBLIC animaudit_oracles PRIVATE ZLIB::ZLIB)
add_executable(make-fixtures ${PROJECT_SOURCE_DIR}/fixtures/main.cpp)
target_link_libraries(make-fixtures PRIVATE animaudit_fixtures)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(animaudit_test_support STATIC ${support_sources})
animaudit_unite(animaudit_test_support ${support_sources})
target_link_libraries(animaudit_test_support PUBLIC animaudit_fixtures)
target_compile_definitions(animaudit_test_support PRIVATE
  ANIMAUDIT_PROGRAM="$<TARGET_FILE:animaudit>" ANIMAUDIT_CHECKOUT="${PROJECT_SOURCE_DIR}")
add_dependencies(animaudit_test_support animaudit)

add_library(animaudit_fuzz STATIC fuzz/exercises.cpp fuzz/targets.cpp)
animaudit_unite(animaudit_fuzz fuzz/exercises.cpp fuzz/targets.cpp)
target_link_libraries(animaudit_fuzz PUBLIC animaudit_runner animaudit_test_support)
if(ANIMAUDIT_SANITIZE)
  add_executable(animaudit-fuzz fuzz/main.cpp)
  target_compile_options(animaudit-fuzz PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(animaudit-fuzz PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(animaudit_fuzz INTERFACE ANIMAUDIT_SANITIZED)
  add_test(NAME Fuzzer COMMAND animaudit-fuzz bvh ${CMAKE_CURRENT_BINARY_DIR}/fuzz-corpus -runs=200 -seed=1)
else()
  # It links only with libFuzzer, and is compiled here for the warnings and the linter.
  add_library(animaudit-fuzz OBJECT fuzz/main.cpp)
endif()
target_link_libraries(animaudit-fuzz PRIVATE animaudit_fuzz)

file(GLOB test_sources CONFIGURE_DEPENDS cli/*.cpp property/*.cpp rules/*.cpp unit/*.cpp)
add_executable(animaudit-tests ${test_sources})
animaudit_unite(animaudit-tests ${test_sources})
target_link_libraries(animaudit-tests PRIVATE
  animaudit_fuzz Eigen3::Eigen GTest::gmock_main pugixml::pugixml rapidcheck)
# Optimising the tests themselves costs minutes of compiling and saves no time.
foreach(target animaudit-tests animaudit_test_support animaudit_fuzz)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
endforeach()
gtest_discover_tests(animaudit-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
  PROPERTIES TIMEOUT 120 ENVIRONMENT "RC_PARAMS=seed=20261225")

if(ANIMAUDIT_VIEWER AND NOT ANIMAUDIT_SANITIZE)
  add_test(NAME Browser COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/browser/viewer.test.js)
  add_test(NAME OtherBrowsers COMMAND xvfb-run --auto-servernum ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/browser/other-browsers.test.js)
  # They draw without a GPU, and so want all the cores.
  set_tests_properties(Browser OtherBrowsers PROPERTIES TIMEOUT 900 RUN_SERIAL ON ENVIRONMENT ANIMAUDIT=$<TARGET_FILE:animaudit>)
endif()

if(NOT ANIMAUDIT_SANITIZE)
  add_test(NAME Package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_BINARY_DIR})
  add_test(NAME SameVerdict COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cross/same-verdict.sh --git)
  set_tests_properties(SameVerdict PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})

  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(animaudit-bench ${bench_sources})
  animaudit_unite(animaudit-bench ${bench_sources})
  target_link_libraries(animaudit-bench PRIVATE animaudit_test_support benchmark::benchmark_main FastFloat::fast_float)
endif()
