#pragma once

// The registry of formats: which of them a file or a folder is.

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "oracles/asset/format.hpp"

namespace animaudit {

/// ".bvh, ..." for messages.
std::string known_extensions();
const Format* format_named(std::string_view kind);
/// One kind may have a format for files and another for folders.
const Format* format_named(std::string_view kind, bool is_folder);
const Format* format_by_extension(std::string_view path);
const Format* format_by_content(const io::Source& source, const std::string& path);
/// That of a file, by its name and as much of its content as it takes. `options` is called only if they matter.
const Format* format_of_file(const io::Source& source, const std::string& path, bool is_named,
                             const std::function<LoadOptions()>& options);
const Format* format_of_folder(const io::Source& source, const std::string& folder,
                               const std::vector<io::Entry>& entries, const LoadOptions& options);
/// That of the folder that a file stands for.
const Format* format_of_part(const io::Source& source, const std::string& path, const LoadOptions& options);

/// Whether a file of this name could be an asset, whatever it holds now.
bool may_be_asset(std::string_view path);

/// Whether the name alone says that it is animation, in a format that we read or in another.
bool is_named_as_animation(std::string_view path);

/// For a file that was named and is a near miss, such as a video: what is wanted in its place.
std::optional<std::string> advice_on(const io::Source& source, const std::string& path);

/// Every form that `convert` can write.
std::vector<const Form*> known_forms();

}  // namespace animaudit
