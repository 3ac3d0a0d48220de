#include <fmt/core.h>

#include "oracles/gesture/datasets.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {
namespace {

std::optional<std::string> find_source(const SourceRequest& request) {
  std::vector<std::string> found;
  try {
    for (const io::Entry& entry : request.source.list(request.folder)) {
      const std::string extension = path::extension(entry.name);
      const bool is_source =
          entry.type == io::EntryType::folder
              ? request.kind == "video" && extension.empty()
              : extension == ".json" || (request.kind == "mocap" && (extension == ".bvh" || extension == ".npz"));
      if (is_source && text::equal_ignoring_case(path::stem(entry.name), request.gesture)) found.push_back(entry.name);
    }
  } catch (const io::ReadError& error) {
    throw io::BadFile(request.folder, std::string("the folder ") + error.what());
  }
  if (found.size() > 1)
    throw io::BadFile(request.folder,
                      fmt::format("{} are each a source for {}; keep one", text::listing(found), request.gesture));
  return found.empty() ? std::nullopt : std::optional(path::join(request.folder, found.front()));
}

std::vector<std::string> actions_of(const SourceRequest& request) {
  const auto& declared = request.defaults.babel_actions;
  std::string spaced = request.gesture;
  std::replace(spaced.begin(), spaced.end(), '_', ' ');
  std::vector<std::string> actions =
      declared.contains(request.gesture) ? declared.at(request.gesture) : std::vector{request.gesture, spaced};
  for (std::string& action : actions) action = text::to_lower(action);
  return actions;
}

}  // namespace

std::vector<Label> SourceReader::labelled_segments(const SourceRequest& request,
                                                   const std::optional<std::string>& own_clip) const {
  const auto exists = [&](const std::string& path) { return request.source.stat(path).type == io::EntryType::file; };
  const std::string own_labels = path::join(request.folder, request.gesture + ".babel.json");
  const std::string file = exists(own_labels) ? own_labels : path::join(request.folder, "babel.json");
  std::vector<Label> segments;
  if (!exists(file)) return segments;
  std::string bytes = io::read_named_file(request.source, file, request.limits);
  const std::string digest = io::sha256(bytes);
  const std::scoped_lock lock(mutex_);
  if (labels_digest_ != digest) {
    labels_ = std::make_shared<std::vector<Label>>(read_babel(io::JsonFile(file, std::move(bytes)).root()));
    labels_digest_ = digest;
  }
  const std::vector<std::string> wanted = actions_of(request);
  for (Label label : *labels_) {
    if (std::find_first_of(label.actions.begin(), label.actions.end(), wanted.begin(), wanted.end()) ==
        label.actions.end())
      continue;
    const std::string in_tree = path::join(request.folder, label.clip);
    const std::string by_name = path::join(request.folder, path::file_name(label.clip));
    label.clip = path::is_within(in_tree, request.folder) && exists(in_tree) ? in_tree
                 : exists(by_name)                                           ? by_name
                 : file == own_labels                                        ? own_clip.value_or("")
                                                                             : "";
    if (!label.clip.empty()) segments.push_back(std::move(label));
  }
  if (segments.empty() && file == own_labels)
    throw io::BadFile(file, fmt::format("no clip here has a segment labelled {}; see babel_actions in the defaults",
                                        text::listing(wanted)));
  return segments;
}

std::shared_ptr<const Measured> SourceReader::read(const SourceRequest& request) const {
  constexpr std::size_t most_kept = 64;
  if (request.folder.empty()) return nullptr;
  const auto& [source, folder, kind, gesture, defaults, layout, limits] = request;
  const double reach = defaults.human_arm_reach;
  const auto path = find_source(request);
  if (path && source.stat(*path).type == io::EntryType::folder)
    return std::make_shared<Measured>(
        measure(read_openpose_video(source, *path, defaults, limits), defaults.smoothing));
  if (kind == "mocap" && (!path || path::extension(*path) == ".npz")) {
    std::vector<Label> segments = labelled_segments(request, path);
    if (segments.empty() && path) segments.push_back({*path});
    if (!segments.empty())
      return std::make_shared<Measured>(measure(read_amass_mocap(source, segments, reach, limits), defaults.smoothing));
  }
  if (!path) return nullptr;

  std::string bytes = io::read_named_file(source, *path, limits);
  const std::string key = fmt::format("{} {} {} {} {}", kind, reach, defaults.smoothing.window,
                                      defaults.smoothing.order, io::sha256(bytes));
  const std::scoped_lock lock(mutex_);
  if (measured_.contains(key)) return measured_.at(key);
  Recording recording = path::extension(*path) == ".bvh" ? read_bvh_mocap(*path, bytes, reach, limits)
                        : kind == "video" ? read_video(io::JsonFile(*path, std::move(bytes), layout).root(), reach)
                                          : read_mocap(io::JsonFile(*path, std::move(bytes), layout).root(), reach);
  if (measured_.size() >= most_kept) measured_.clear();
  return measured_[key] = std::make_shared<Measured>(measure(std::move(recording), defaults.smoothing));
}

}  // namespace animaudit::gesture
