#include "oracles/formats.hpp"

#include <algorithm>
#include <array>

#include "oracles/android/package.hpp"
#include "oracles/bvh/asset.hpp"
#include "oracles/gesture/bundle.hpp"
#include "oracles/gltf/asset.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/landmarks/asset.hpp"
#include "oracles/openpose/asset.hpp"
#include "oracles/rive/asset.hpp"
#include "oracles/skin/gf5.hpp"
#include "oracles/tensor/asset.hpp"
#include "oracles/trace/asset.hpp"
#include "reports/json_report.hpp"

namespace animaudit {
namespace {

constexpr std::array known_formats{&bvh::format,
                                   &rive::format,
                                   &android::package_format,
                                   &gesture::format,
                                   &tensor::format,
                                   &landmarks::file_format,
                                   &landmarks::folder_format,
                                   &openpose::format,
                                   &gltf::format,
                                   &skin::gf5_format,
                                   &trace::format};

struct Foreign {
  std::string_view extension;
  std::string_view name;
};

constexpr auto foreign_formats = std::to_array<Foreign>({
    {".abc", "Alembic"},
    {".amc", "Acclaim motion"},
    {".anim", "Unity or Maya animation"},
    {".blend", "Blender"},
    {".c3d", "C3D"},
    {".dae", "COLLADA"},
    {".fbx", "FBX"},
    {".flr", "Flare"},
    {".htr", "Motion Analysis HTR"},
    {".lottie", "Lottie"},
    {".md5anim", "MD5"},
    {".mvnx", "Xsens MVNX"},
    {".ozz", "ozz-animation"},
    {".rev", "Rive editor backup"},
    {".skel", "Spine"},
    {".tgs", "Lottie"},
    {".trc", "TRC markers"},
    {".usd", "USD"},
    {".usda", "USD"},
    {".usdc", "USD"},
    {".usdz", "USD"},
    {".vmd", "MMD motion"},
    {".vrm", "VRM"},
    {".vrma", "VRM animation"},
});

constexpr std::size_t head_size = 4096;

bool has_keys(std::string_view head, std::initializer_list<std::string_view> keys) {
  return std::all_of(keys.begin(), keys.end(), [&](auto key) { return head.find(key) != std::string_view::npos; });
}

bool ends_in_any(std::string_view path, const std::vector<std::string_view>& endings) {
  const std::string_view name = path::file_name(path);
  return std::any_of(endings.begin(), endings.end(), [&](std::string_view end) {
    return name.size() > end.size() && text::equal_ignoring_case(name.substr(name.size() - end.size()), end);
  });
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
  return all;
}

const Format* format_named(std::string_view kind) {
  return first_format([&](const Format* format) { return format->kind == kind; });
}

const Format* format_by_extension(std::string_view path) {
  return first_format([&](const Format* format) { return ends_in_any(path, format->extensions); });
}

const Format* format_by_content(const io::Source& source, const std::string& path) {
  const std::string head = io::peek(source, path, head_size);
  return first_format([&](const Format* format) { return format->recognises != nullptr && format->recognises(head); });
}

const Format* format_of_file(const io::Source& source, const std::string& path, bool is_named,
                             const std::function<LoadOptions()>& options) {
  const bool has_usual_ending =
      first_format([&](const Format* format) { return ends_in_any(path, format->usual_endings); }) != nullptr;
  // Many formats are JSON, so one that says what it is goes before one that only looks the part.
  if (has_usual_ending || (is_named && path::extension(path) == ".json"))
    if (const Format* format = format_by_content(source, path)) return format;
  const Format* claimant = first_format([&](const Format* format) {
    return ends_in_any(path, format->shared_extensions) && format->claims(source, path, is_named, options());
  });
  return claimant != nullptr ? claimant : format_by_extension(path);
}

const Format* format_of_folder(const io::Source& source, const std::string& folder,
                               const std::vector<io::Entry>& entries, const LoadOptions& options) {
  return first_format([&](const Format* format) {
    return format->is_folder != nullptr && format->is_folder(source, folder, entries, options);
  });
}

const Format* format_of_part(const io::Source& source, const std::string& path, const LoadOptions& options) {
  return first_format(
      [&](const Format* format) { return format->is_part != nullptr && format->is_part(source, path, options); });
}

std::optional<std::string> foreign_format(const io::Source& source, const std::string& path) {
  const std::string extension = path::extension(path);
  for (const Foreign& foreign : foreign_formats)
    if (foreign.extension == extension) return std::string(foreign.name);
  if (extension != ".json") return std::nullopt;
  const std::string head = io::peek(source, path, head_size);
  if (has_keys(head, {"\"fr\"", "\"ip\"", "\"op\""})) return "Lottie";
  if (has_keys(head, {"\"skeleton\"", "\"spine\"", "\"hash\""})) return "Spine";
  return std::nullopt;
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

bool is_package(std::string_view path) {
  const Format* format = format_by_extension(path);
  return format != nullptr && format->members != nullptr;
}

std::optional<std::pair<std::string, std::string>> split_packaged(const std::string& path) {
  for (std::size_t mark = path.find('!'); mark != std::string::npos; mark = path.find('!', mark + 1))
    if (is_package(path.substr(0, mark))) return std::pair(path.substr(0, mark), path.substr(mark + 1));
  return std::nullopt;
}

std::unique_ptr<UnpackingSource> with_packages(const io::Source& outer) {
  return std::make_unique<android::PackageSource>(outer);
}

}  // namespace animaudit
