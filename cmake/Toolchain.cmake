set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, another checkout of the same sources hits the same cache entries. In depend mode, no source is
  # preprocessed twice. With huge pages from glibc, the compiler is about a tenth quicker.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env GLIBC_TUNABLES=glibc.malloc.hugetlb=1
    CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1 ${CCACHE})
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

if(MSVC)
  add_compile_options(/W4 /utf-8 /bigobj)
  add_link_options(/STACK:8388608) # what Linux gives a thread, and the limits on nesting count on
else()
  # Designated initialisers leave fields at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
                      -Wnon-virtual-dtor -Wno-missing-field-initializers)
  # Fused multiply-adds would make a report's last digits depend on the processor and the optimiser.
  add_compile_options(-ffp-contract=off)
  # Nothing reads errno after a square root, and without it the root is one instruction.
  add_compile_options(-fno-math-errno)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    add_compile_options(-fsigned-char) # as on every other system
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict) # GCC 12 warns about correct uses of std::string
  endif()
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${ANIMAUDIT_WERROR})
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()

if(ANIMAUDIT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all $<$<BOOL:${ANIMAUDIT_FUZZ}>:-fsanitize=fuzzer-no-link>)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# Compiles each folder's sources as one unit, since the compiler and clang-tidy spend most of their time on the library
# headers. So a file-local name must be unique in its unit. Clang's analyser enters only a unit named UnifiedSource.
function(animaudit_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${folder})
  endforeach()
endfunction()

# animaudit_library(FOLDER [link arguments]) builds every source under FOLDER, except a main.cpp, as animaudit_FOLDER.
function(animaudit_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(animaudit_${folder} STATIC ${sources})
  animaudit_unite(animaudit_${folder} ${sources})
  target_include_directories(animaudit_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(animaudit_${folder} ${ARGN})
endfunction()

# Code that is optimised for size compiles a quarter sooner, which suits what has no inner loop.
set(for_size $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-Os>)

# animaudit_join(TARGET [FOR_SIZE] FOLDER...) makes one unit of several folders, since each unit parses the library
# headers and compiles their templates again. A unit should stay small enough to rebuild after every change.
function(animaudit_join target)
  cmake_parse_arguments(PARSE_ARGV 1 unit FOR_SIZE "" "")
  list(GET unit_UNPARSED_ARGUMENTS 0 name)
  get_target_property(sources ${target} SOURCES)
  list(JOIN unit_UNPARSED_ARGUMENTS "|" folders)
  list(FILTER sources INCLUDE REGEX "/(${folders})/[^/]+\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource_${name})
  if(unit_FOR_SIZE)
    set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_UnifiedSource_${name}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS ${for_size})
  endif()
endfunction()
