# Builds each library for another system from Debian's source, which tools/cross/sources.sh left in ANIMAUDIT_SOURCES.
# Each gets the name that Dependencies.cmake finds it by, and only the parts that the program calls are compiled.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-w;-ffp-contract=off")
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # so that a variable sets a library's option
set(BUILD_SHARED_LIBS OFF)
set(BUILD_TESTING OFF)
set(sources ${ANIMAUDIT_SOURCES})
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
include_directories(${generated})

function(add_licence package file)
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DOCDIR}/libraries RENAME ${package})
endfunction()

# library(PACKAGE NAME FILES pattern... [BUT regex] [INCLUDE folder...] [DEFINE macro...] [UNITED])
function(library package name)
  cmake_parse_arguments(PARSE_ARGV 2 with UNITED BUT "FILES;INCLUDE;DEFINE")
  list(TRANSFORM with_FILES PREPEND ${sources}/${package}/)
  list(TRANSFORM with_INCLUDE PREPEND ${sources}/${package}/)
  file(GLOB files ${with_FILES})
  if(with_BUT)
    list(FILTER files EXCLUDE REGEX "(${with_BUT})[^/]*$")
  endif()
  add_library(${package} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(${package} SYSTEM PUBLIC ${with_INCLUDE})
  target_compile_definitions(${package} PUBLIC ${with_DEFINE})
  set_target_properties(${package} PROPERTIES UNITY_BUILD ${with_UNITED} UNITY_BUILD_BATCH_SIZE 0)
  # libzip exports itself, which CMake allows only if what it links is imported.
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${name} INTERFACE ${package})
  add_licence(${package} ${sources}/${package}/debian/copyright)
endfunction()

# own_build(PACKAGE TARGET NAME) is for a library that must be configured, which its own CMakeLists.txt does.
function(own_build package target name)
  add_subdirectory(${sources}/${package} ${package} EXCLUDE_FROM_ALL SYSTEM)
  add_library(${name} ALIAS ${target})
  add_licence(${package} ${sources}/${package}/debian/copyright)
endfunction()

# headers(PACKAGE NAME PATH...) is for a library with no code to compile. Its installed headers serve every system, and
# links to them keep the rest of /usr/include out of sight.
function(headers package name)
  add_library(${package} INTERFACE)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${package})
  file(MAKE_DIRECTORY ${folder})
  foreach(path ${ARGN})
    cmake_path(GET path FILENAME link)
    file(CREATE_LINK /usr/include/${path} ${folder}/${link} SYMBOLIC)
  endforeach()
  target_include_directories(${package} SYSTEM INTERFACE ${folder})
  add_library(${name} ALIAS ${package})
  add_licence(${package} /usr/share/doc/${package}/copyright)
endfunction()

headers(libcli11-dev CLI11::CLI11 CLI)
headers(libeigen3-dev Eigen3::Eigen eigen3/Eigen)
headers(libfast-float-dev FastFloat::fast_float fast_float)
headers(libnanoflann-dev nanoflann::nanoflann nanoflann.hpp)
headers(libstb-dev stb::headers stb/stb_easy_font.h stb/stb_image.h stb/stb_image_write.h)
headers(libtomlplusplus-dev tomlplusplus::tomlplusplus toml++)
headers(libutfcpp-dev utf8cpp::utf8cpp utf8cpp/utf8 utf8cpp/utf8.h)
headers(nlohmann-json3-dev nlohmann_json::nlohmann_json nlohmann)

library(bzip2 BZip2::BZip2 FILES *.c BUT "bzip2|dlltest|mk251|spewG|unzcrash" INCLUDE .)
library(fmtlib fmt::fmt FILES src/format.cc INCLUDE include)
library(giflib GIF::GIF FILES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c INCLUDE .)
library(highway hwy::hwy FILES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc INCLUDE . DEFINE HWY_STATIC_DEFINE)
library(libcsv csv::csv FILES libcsv.c INCLUDE .)
library(libwebp PkgConfig::webp FILES src/dec/*.c src/dsp/*.c src/utils/*.c BUT "enc|cost|ssim|mips|msa|writer" INCLUDE . src)
library(libzstd PkgConfig::zstd FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c INCLUDE lib DEFINE ZSTD_DISABLE_ASM)
library(lz4 PkgConfig::lz4 FILES lib/lz4.c lib/lz4frame.c lib/lz4hc.c lib/xxhash.c INCLUDE lib)
library(meshoptimizer meshoptimizer::meshoptimizer FILES src/*codec.cpp src/vertexfilter.cpp INCLUDE src)
library(mimalloc mimalloc::mimalloc FILES src/static.c INCLUDE include DEFINE MI_MALLOC_OVERRIDE MI_DEBUG=0)
# Without this it leaves aligned_alloc to musl, and then frees what that gave, as each exception ends.
target_compile_definitions(mimalloc PRIVATE __USE_ISOC11=1)
library(pugixml pugixml::pugixml FILES src/pugixml.cpp INCLUDE src)
library(re2 PkgConfig::re2 FILES re2/*.cc util/rune.cc util/strutil.cc BUT "filter" INCLUDE .)
library(simdjson simdjson::simdjson FILES src/simdjson.cpp INCLUDE include src)
library(tree-sitter PkgConfig::tree_sitter FILES lib/src/lib.c INCLUDE lib/include)
target_include_directories(tree-sitter PRIVATE ${sources}/tree-sitter/lib/src)
library(utf8proc PkgConfig::utf8proc FILES utf8proc.c INCLUDE . DEFINE UTF8PROC_STATIC)
library(yaml-cpp yaml-cpp::yaml-cpp FILES src/*.cpp INCLUDE include DEFINE YAML_CPP_STATIC_DEFINE UNITED)
library(zlib ZLIB::ZLIB FILES *.c BUT "gz" INCLUDE .)
target_compile_definitions(zlib PRIVATE $<$<PLATFORM_ID:Darwin>:fdopen=fdopen>) # or it takes macOS for Mac OS 9

# Debian's RE2 comes without its tables, and makes them from Debian's Unicode data.
foreach(script perl_groups.pl unicode_casefold.py unicode_groups.py)
  cmake_path(GET script STEM table)
  add_custom_command(OUTPUT ${table}.cc VERBATIM
    COMMAND $<IF:$<STREQUAL:${table},perl_groups>,perl,/usr/bin/python3> ${sources}/re2/re2/make_${script} > ${table}.cc)
  target_sources(re2 PRIVATE ${table}.cc)
endforeach()

file(CONFIGURE OUTPUT ${generated}/UriConfig.h CONTENT "")
library(uriparser PkgConfig::uriparser FILES src/UriCommon.c src/UriEscape.c src/UriMemory.c INCLUDE include DEFINE URI_STATIC_BUILD)

# The installed header names what Debian's Draco decodes. The transcoder, which writes whole scenes, is not needed.
file(STRINGS /usr/include/draco/draco_features.h features REGEX "^#define .*_SUPPORTED")
list(FILTER features EXCLUDE REGEX TRANSCODER)
list(JOIN features "\n" features)
file(CONFIGURE OUTPUT ${generated}/draco/draco_features.h CONTENT "${features}\n")
set(parts attributes compression compression/* compression/point_cloud/algorithms core mesh metadata point_cloud)
list(TRANSFORM parts REPLACE ".+" "src/draco/\\0/*.cc")
library(draco draco::draco FILES ${parts} BUT "test|encod|timer|cleanup|equivalent|stripifier|builder" INCLUDE src UNITED)
target_include_directories(draco SYSTEM PUBLIC ${generated})

# Only the characters that a TrueType or OpenType font has are asked for.
file(CONFIGURE OUTPUT ${generated}/font_modules.h CONTENT "FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
")
library(freetype Freetype::Freetype INCLUDE include
  FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c
        src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/psnames/psnames.c src/sfnt/sfnt.c src/truetype/truetype.c)
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<font_modules.h>")
target_link_libraries(freetype PRIVATE zlib)

own_build(libuv1 uv_a PkgConfig::uv)
own_build(libyaml yaml yaml::yaml)
set(CREATE_XZ_SYMLINKS OFF) # their rules clash with themselves under Ninja
set(CREATE_LZMA_SYMLINKS OFF)
own_build(xz-utils liblzma LibLZMA::LibLZMA)
target_include_directories(liblzma SYSTEM INTERFACE $<BUILD_INTERFACE:${sources}/xz-utils/src/liblzma/api>)

# libzip looks for these two, and finds the targets above.
set(ZLIB_INCLUDE_DIR ${sources}/zlib)
set(ZLIB_LIBRARY zlib)
set(BZIP2_INCLUDE_DIR ${sources}/bzip2)
set(BZIP2_LIBRARIES bzip2)
set(BZIP2_NEED_PREFIX ON)
foreach(option BUILD_DOC BUILD_EXAMPLES BUILD_REGRESS BUILD_TOOLS ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_LZMA
               ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO LIBZIP_DO_INSTALL)
  set(${option} OFF)
endforeach()
own_build(libzip zip PkgConfig::zip)
target_compile_options(zip PRIVATE -Wno-incompatible-function-pointer-types)

# OpenSSL configures itself in Perl. Of its 800 files, SHA-256 and Base64 need these few.
set(openssl_linux-x86_64 linux-x86_64)
set(openssl_linux-aarch64 linux-aarch64)
set(openssl_macos-x86_64 darwin64-x86_64)
set(openssl_macos-aarch64 darwin64-arm64)
set(openssl_windows-x86_64 mingw64)
set(objects_x86_64 x86_64cpuid cpuid ctype sha/sha256-x86_64)
set(objects_aarch64 arm64cpuid armcap sha/sha256-armv8)
set(objects evp/encode sha/sha256 ${objects_${CMAKE_SYSTEM_PROCESSOR}})
list(TRANSFORM objects PREPEND crypto/)
list(TRANSFORM objects REPLACE "/([^/]+)$" "/libcrypto-lib-\\1.$<IF:$<BOOL:${WIN32}>,obj,o>")
set(folder ${CMAKE_CURRENT_BINARY_DIR}/openssl)
file(MAKE_DIRECTORY ${folder}/include)
add_custom_command(OUTPUT ${folder}/libsha.a WORKING_DIRECTORY ${folder} VERBATIM
  COMMAND perl ${sources}/openssl/Configure ${openssl_${ANIMAUDIT_TARGET}} no-shared no-tests CC=${CMAKE_C_COMPILER} > log
  COMMAND make --silent build_generated >> log
  COMMAND make --silent ${objects}
  COMMAND ${CMAKE_AR} rcs libsha.a ${objects})
add_custom_target(openssl_objects DEPENDS ${folder}/libsha.a)
# Functions beside those that we call need these three, and a linker may ask for them before it drops what is unused.
file(CONFIGURE OUTPUT ${folder}/unused.c CONTENT "void CRYPTO_zalloc(void) { __builtin_trap(); }
void CRYPTO_free(void) { __builtin_trap(); }
void OPENSSL_die(void) { __builtin_trap(); }
")
add_library(openssl_unused STATIC ${folder}/unused.c)
add_library(openssl INTERFACE)
add_dependencies(openssl openssl_objects)
target_include_directories(openssl SYSTEM INTERFACE ${folder}/include ${sources}/openssl/include)
target_link_libraries(openssl INTERFACE ${folder}/libsha.a openssl_unused)
add_library(OpenSSL::Crypto ALIAS openssl)
add_licence(openssl ${sources}/openssl/debian/copyright)

# Debian's notices refer to these texts.
foreach(licence Apache-2.0 CC0-1.0 GPL-2 LGPL-2.1)
  add_licence(${licence} /usr/share/common-licenses/${licence})
endforeach()
add_licence(README ${PROJECT_SOURCE_DIR}/packaging/libraries.txt)

# What Zig links into each program.
cmake_path(GET ANIMAUDIT_ZIG PARENT_PATH zig)
set(zig ${zig}/../lib/zig)
foreach(library libcxx libcxxabi libunwind)
  add_licence(${library} ${zig}/${library}/LICENSE.TXT)
endforeach()
if(LINUX)
  add_licence(musl ${zig}/libc/musl/COPYRIGHT)
elseif(WIN32)
  add_licence(mingw-w64 ${zig}/libc/mingw/COPYING)
endif()
