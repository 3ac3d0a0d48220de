#pragma once

// Every call that differs between Linux, macOS and Windows lives behind this header.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/stamp.hpp"

namespace animaudit::platform {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif
#ifdef __APPLE__
inline constexpr bool is_macos = true;
#else
inline constexpr bool is_macos = false;
#endif
/// Whether the usual file system finds a file by a name in other letter case.
inline constexpr bool ignores_case = is_windows || is_macos;

/// Paths are UTF-8 bytes with forward slashes everywhere else in the program.
std::filesystem::path native_path(std::string_view path);
std::string portable_path(const std::filesystem::path& path);
/// The same for a path that the user or the environment gives, which on Windows may have backslashes.
std::string typed_path(std::string_view path);

/// The program's arguments as UTF-8, without its name. Also makes the console take UTF-8 and colour.
std::vector<std::string> start_process(int argc, char** argv);

std::FILE* open_file(std::string_view path, const char* mode);
bool seek(std::FILE* file, std::uint64_t position);
bool sync_to_disk(std::FILE* file);
bool is_terminal(std::FILE* stream);
std::optional<std::string> environment(const char* name);
/// Waits until no other process holds the folder, and holds it until the result goes or the process ends. Null where
/// the file system has no locks.
std::shared_ptr<void> lock_folder(std::string_view folder);

/// All zeros for one that is missing.
io::Stamp stamp_of(std::string_view path);

bool is_root();

/// Fresh memory, which is zero, in large pages if there are any to spare. Null where the system has none at all.
void* map_large_pages(std::size_t bytes);
void unmap_pages(void* memory, std::size_t bytes);

}  // namespace animaudit::platform
