#include "oracles/formats.hpp"

#include <algorithm>
#include <array>

#include "oracles/asset/plain_formats.hpp"
#include "oracles/foreign.hpp"
#include "oracles/formats/fbx/asset.hpp"
#include "oracles/formats/gf5/asset.hpp"
#include "oracles/formats/gltf/asset.hpp"
#include "oracles/formats/landmarks/asset.hpp"
#include "oracles/gesture/bundle.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/packages.hpp"

namespace animaudit {
namespace {

constexpr std::array known_formats{
    &bvh::format,      &rive::format,   &gf5::format,           &lottie::format,         &package_format,
    &gesture::format,  &tensor::format, &tensor::marker_format, &landmarks::file_format, &landmarks::folder_format,
    &openpose::format, &gltf::format,   &fbx::format,           &trace::format,          &unity::format,
    &godot::format};

constexpr std::size_t head_size = 4096;

bool ends_in_any(std::string_view path, const std::vector<std::string_view>& endings) {
  const std::string_view name = path::file_name(path);
  return std::any_of(endings.begin(), endings.end(), [&](std::string_view end) {
    return name.size() > end.size() && text::equal_ignoring_case(name.substr(name.size() - end.size()), end);
  });
}

bool shares_ending(const Format& format, std::string_view path) {
  return format.shared && ends_in_any(path, format.shared->endings);
}

template <class Predicate>
const Format* first_format(Predicate fits) {
  const auto* const found = std::find_if(known_formats.begin(), known_formats.end(), fits);
  return found == known_formats.end() ? nullptr : *found;
}

}  // namespace

std::string known_extensions() {
  std::string all;
  for (const Format* format : known_formats)
    for (const std::string_view extension : format->extensions) all.append(all.empty() ? "" : ", ").append(extension);
  return all + ", .mot, pickles, the files of Unity and Godot, and Lottie or landmarks as .json";
}

const Format* format_named(std::string_view kind) {
  return first_format([&](const Format* format) { return format->kind == kind; });
}

const Format* format_named(std::string_view kind, bool is_folder) {
  return first_format(
      [&](const Format* format) { return format->kind == kind && format->folder.has_value() == is_folder; });
}

const Format* format_by_extension(std::string_view path) {
  return first_format([&](const Format* format) { return ends_in_any(path, format->extensions); });
}

const Format* format_by_content(const io::Source& source, const std::string& path) {
  std::string head = io::peek(source, path, head_size);
  if (unicode::is_utf16(head)) head = unicode::to_plain_utf8(std::move(head));
  return first_format([&](const Format* format) { return format->recognises != nullptr && format->recognises(head); });
}

const Format* format_of_file(const io::Source& source, const std::string& path, bool is_named,
                             const std::function<LoadOptions()>& options) {
  // Many formats are JSON, so one that says what it is goes before one that only looks the part.
  if (is_named && path::extension(path) == ".json")
    if (const Format* format = format_by_content(source, path)) return format;
  const Format* claimant = first_format([&](const Format* format) {
    return shares_ending(*format, path) && format->shared->claims(source, path, is_named, options());
  });
  return claimant != nullptr ? claimant : format_by_extension(path);
}

const Format* format_of_folder(const io::Source& source, const std::string& folder,
                               const std::vector<io::Entry>& entries, const LoadOptions& options) {
  return first_format([&](const Format* format) {
    return format->folder && format->folder->is_asset(source, folder, entries, options);
  });
}

const Format* format_of_part(const io::Source& source, const std::string& path, const LoadOptions& options) {
  return first_format(
      [&](const Format* format) { return format->folder && format->folder->is_part(source, path, options); });
}

bool may_be_asset(std::string_view path) {
  // Too many other files are plain text or archives for those extensions to say anything.
  const std::string extension = path::extension(path);
  return extension != ".txt" && extension != ".zip" && first_format([&](const Format* format) {
                                                         return ends_in_any(path, format->extensions) ||
                                                                shares_ending(*format, path);
                                                       }) != nullptr;
}

bool is_named_as_animation(std::string_view path) {
  return format_by_extension(path) != nullptr || has_foreign_extension(path) || path.ends_with("_keypoints.json");
}

std::optional<std::string> advice_on(const io::Source& source, const std::string& path) {
  for (const std::string_view video : {".mp4", ".mov", ".avi", ".mkv", ".webm", ".m4v", ".mpg", ".wmv"})
    if (path::extension(path) == video)
      return "it is a video; run OpenPose with --write_json, MediaPipe or another pose model on it, and name the "
             "landmarks that this gives";
  if (const auto fault = unicode::encoding_fault(io::peek(source, path, head_size))) return "it " + *fault;
  return std::nullopt;
}

std::vector<const Form*> known_forms() {
  std::vector<const Form*> forms;
  for (const Format* format : known_formats)
    for (const Form& form : format->forms) forms.push_back(&form);
  return forms;
}

}  // namespace animaudit
