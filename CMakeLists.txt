cmake_minimum_required(VERSION 3.25)
project(animaudit VERSION 0.3.0 DESCRIPTION "Linter and release gate for animation assets" LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests, the fixture maker and the benchmarks" ON)
option(ANIMAUDIT_VIEWER "Build the HTML viewer in, which needs Node and npm" ON)
option(ANIMAUDIT_GRAMMARS "Build the readers of app code in, which needs Node and npm" ON)
option(ANIMAUDIT_WERROR "Treat compiler warnings as errors" OFF)
option(ANIMAUDIT_SANITIZE "Build with Clang's AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ANIMAUDIT_FUZZ "With the sanitizers, also count coverage for libFuzzer" OFF)

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
find_package(Threads REQUIRED)
# ./dev cross names a target, and then the libraries are built for it too.
if(ANIMAUDIT_TARGET)
  add_subdirectory(cmake/cross libraries)
else()
  include(cmake/Dependencies.cmake)
  include(cmake/StartUp.cmake)
endif()
include(cmake/Embed.cmake)
include(cmake/Grammars.cmake)
include(cmake/NodeModules.cmake)
include(cmake/RiveTables.cmake)
include(cmake/Stb.cmake)
include(cmake/Viewer.cmake)

# Each layer links only the one below it.
animaudit_library(oracles
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE ${linked_archives} animaudit_stb BZip2::BZip2 csv::csv draco::draco Eigen3::Eigen FastFloat::fast_float Freetype::Freetype
          GIF::GIF hwy::hwy LibLZMA::LibLZMA meshoptimizer::meshoptimizer nanoflann::nanoflann OpenSSL::Crypto
          PkgConfig::lz4 PkgConfig::re2 PkgConfig::tree_sitter PkgConfig::uriparser PkgConfig::utf8proc PkgConfig::uv
          PkgConfig::webp PkgConfig::zip PkgConfig::zstd pugixml::pugixml simdjson::simdjson
          tomlplusplus::tomlplusplus utf8cpp::utf8cpp yaml::yaml yaml-cpp::yaml-cpp ZLIB::ZLIB)
target_compile_definitions(animaudit_oracles PRIVATE OPENSSL_SUPPRESS_DEPRECATED)
animaudit_rive_tables(animaudit_oracles)
animaudit_grammars(animaudit_oracles)
file(GLOB call_tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/oracles/project/players/*.tsv)
foreach(table ${call_tables})
  cmake_path(GET table STEM player)
  animaudit_embed(animaudit_oracles ${table} ${player}_calls)
endforeach()
file(GLOB field_tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/oracles/formats/*/tables/fields.tsv
  ${PROJECT_SOURCE_DIR}/oracles/gesture/tables/fields.tsv)
foreach(table ${field_tables})
  string(REGEX REPLACE ".*/([^/]+)/tables/fields.tsv" "\\1_fields" name ${table})
  animaudit_embed(animaudit_oracles ${table} ${name})
endforeach()
animaudit_embed(animaudit_oracles ${PROJECT_SOURCE_DIR}/oracles/formats/lottie/tables/players.tsv lottie_players)
animaudit_embed(animaudit_oracles ${PROJECT_SOURCE_DIR}/oracles/formats/tensor/tables/layouts.tsv tensor_layouts)
animaudit_embed(animaudit_oracles ${PROJECT_SOURCE_DIR}/oracles/project/npm/wrappers.tsv npm_wrappers)
animaudit_embed(animaudit_oracles ${PROJECT_SOURCE_DIR}/oracles/project/godot/classes.tsv godot_classes)
animaudit_embed(animaudit_oracles ${PROJECT_SOURCE_DIR}/oracles/project/godot/humanoid.tsv godot_humanoid)
foreach(table idioms languages sinks)
  animaudit_embed(animaudit_oracles ${PROJECT_SOURCE_DIR}/oracles/code/tables/${table}.tsv code_${table})
endforeach()
animaudit_embed(animaudit_oracles ${PROJECT_SOURCE_DIR}/oracles/model/motion/tables/skeleton-families.tsv skeleton_families)
animaudit_embed(animaudit_oracles ${PROJECT_SOURCE_DIR}/oracles/model/motion/tables/rest-offsets.tsv rest_offsets)
animaudit_library(checks PUBLIC animaudit_oracles)
animaudit_library(reports PUBLIC animaudit_checks PRIVATE pugixml::pugixml)
animaudit_viewer(animaudit_reports)
animaudit_library(repairs PUBLIC animaudit_checks PRIVATE ${linked_archives} PkgConfig::re2)
animaudit_library(runner PUBLIC animaudit_repairs animaudit_reports PRIVATE CLI11::CLI11 tomlplusplus::tomlplusplus Threads::Threads simdjson::simdjson)
target_compile_definitions(animaudit_reports PRIVATE ANIMAUDIT_VERSION="${PROJECT_VERSION}")

animaudit_join(animaudit_oracles io asset oracles)
animaudit_join(animaudit_oracles tensor bvh)
animaudit_join(animaudit_oracles gltf fbx)
animaudit_join(animaudit_oracles lottie gf5 picture)
animaudit_join(animaudit_oracles landmarks openpose trace)
animaudit_join(animaudit_oracles code calls gltf_code players unity)
animaudit_join(animaudit_oracles FOR_SIZE project gradle npm pub repository xcode)
animaudit_join(animaudit_oracles FOR_SIZE engine godot stored)
animaudit_join(animaudit_checks motion bvh checks cleanup clip dataset quality)
animaudit_join(animaudit_checks skin blend corrective fbx file gf5 gltf lottie morph skeleton trace)
animaudit_join(animaudit_checks rive baseline config golden openpose settings tensor visual waiver)
animaudit_join(animaudit_checks FOR_SIZE app android engines gesture landmarks wire)
animaudit_join(animaudit_reports FOR_SIZE playback)
animaudit_join(animaudit_repairs motion landmarks)
animaudit_join(animaudit_repairs FOR_SIZE repairs exact writing)
animaudit_join(animaudit_runner workspace git runner)
animaudit_join(animaudit_runner audit gate)
animaudit_join(animaudit_runner FOR_SIZE cli browser surveys)
set_source_files_properties(runner/cli/command_line.cpp PROPERTIES COMPILE_OPTIONS ${for_size})
# Highway includes its kernels once for each instruction set, and CLI11 and Eigen are too slow to compile again
# with every change.
set_source_files_properties(oracles/io/highway_targets.cpp oracles/io/number_row.cpp oracles/model/motion/body_kernels.cpp
  oracles/model/motion/kernels.cpp oracles/model/motion/linear_algebra.cpp oracles/model/skin/deformed_kernels.cpp
  oracles/model/skin/piercing.cpp oracles/model/skin/triangle_tree.cpp runner/cli/command_line.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# These include the system's own headers, whose macros must reach no other source.
set_source_files_properties(oracles/io/platform_posix.cpp oracles/io/platform_windows.cpp oracles/io/process.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(animaudit runner/main.cpp)
# An audit makes many small allocations. The sanitizers bring an allocator of their own.
if(LINUX AND NOT ANIMAUDIT_SANITIZE)
  target_link_libraries(animaudit PRIVATE mimalloc::mimalloc)
  target_compile_definitions(animaudit PRIVATE ANIMAUDIT_MIMALLOC=$<NOT:$<BOOL:${ANIMAUDIT_TARGET}>>)
endif()
target_link_libraries(animaudit PRIVATE animaudit_runner)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/Packaging.cmake)
