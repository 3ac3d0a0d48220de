#include "oracles/gesture/source_reader.hpp"

#include <fmt/core.h>

#include "oracles/gesture/mocap_files.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/errors.hpp"

#include "oracles/formats/landmarks/json_reader.hpp"
#include "oracles/formats/landmarks/reader.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {
namespace {

std::vector<io::Entry> entries_of(const io::Source& source, const std::string& folder) {
  try {
    return source.list(folder);
  } catch (const io::ReadError& error) {
    throw io::BadFile(folder, std::string("the folder ") + error.what());
  }
}

/// The entry that the defaults name for the gesture, or else those that are named after it.
std::vector<io::Entry> entries_for(const SourceRequest& request) {
  const auto take = request.defaults.takes.find(request.gesture);
  std::vector<io::Entry> entries = entries_of(request.source, request.folder);
  for (const io::Entry& entry : entries)
    if (take != request.defaults.takes.end() && entry.name == take->second.file) return {entry};
  std::erase_if(entries, [&](const io::Entry& entry) {
    return !text::equal_ignoring_case(path::stem(entry.name), request.gesture) &&
           !text::equal_ignoring_case(landmarks::gesture_named_by(entry.name), request.gesture);
  });
  return entries;
}

[[noreturn]] void refuse_rivals(const SourceRequest& request, const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const std::string& path : paths) names.emplace_back(path::file_name(path));
  throw io::BadFile(
      request.folder,
      fmt::format(
          R"({} are each a source for {}; keep one, or set "takes": {{"{}": {{"file": "{}"}}}} in the defaults)",
          text::listing(names), request.gesture, request.gesture, names.front()));
}

/// YOLO and AlphaPose write their landmarks inside a folder that also holds pictures.
std::string take_within(const io::Source& source, const std::string& folder) {
  for (const char* name : {"labels", "alphapose-results.json"})
    if (std::string inner = path::join(folder, name); source.stat(inner).type != io::EntryType::missing) return inner;
  return folder;
}

Recording read_magnitudes(const io::Field& magnitudes) {
  Recording video;
  for (const io::Field& channel : magnitudes.members())
    if (is_channel(channel.key())) video.magnitudes[channel.key()] = channel.non_negative();
  if (video.magnitudes.empty()) magnitudes.fail("holds no channel");
  return video;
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

/// Ours, or those that BABEL comes as, unless a gesture has that name.
std::vector<std::string> shared_label_files(const SourceRequest& request) {
  const std::vector<std::string>& gestures = request.defaults.gestures;
  std::vector<std::string> files;
  for (const std::string name : {"babel", "train", "val", "extra_train", "extra_val"}) {
    std::string file = path::join(request.folder, name + ".json");
    if (request.source.stat(file).type != io::EntryType::file ||
        std::find(gestures.begin(), gestures.end(), name) != gestures.end())
      continue;
    if (is_label_file(request.source, file)) files.push_back(std::move(file));
  }
  return files;
}

std::string key_of(const SourceSettings& settings, Smoothing smoothing) {
  const landmarks::Settings& take = settings.take;
  std::string key =
      fmt::format("{}\n{} {} {} {} {}", settings.path, settings.human_arm_reach, smoothing.window, smoothing.order,
                  take.fps.value_or(0), take.mirror ? static_cast<int>(*take.mirror) : -1);
  for (const double extent : take.image_size.value_or(landmarks::ImageSize{})) key += fmt::format(" {}", extent);
  for (const auto& range : {take.rest, take.trim})
    key += range ? fmt::format(" {}-{}", range->first, range->last) : " -";
  return fmt::format("{} {} {}", key, take.exaggerate.value_or(1), text::join(take.leave_out, ","));
}

/// What a ReadError says of a file that is no take, without the words that suit a check of that file alone.
std::string reason_in(const io::ReadError& error) {
  constexpr std::string_view lead = "was not checked: ";
  const std::string_view message = error.what();
  return message.starts_with(lead) ? std::string(message.substr(lead.size())) : fmt::format("it {}", message);
}

UnusedFile by_name_alone(const std::string& path, const std::vector<std::string>& gestures) {
  const std::string name = landmarks::gesture_named_by(path::file_name(path));
  for (const std::string& gesture : gestures)
    if (text::equal_ignoring_case(gesture, name)) return {path, "it is of no kind that is read there", gesture};
  return {path, fmt::format("the defaults list no gesture {}{}", text::quoted(name), text::suggestion(name, gestures)),
          text::nearest(name, gestures).value_or("")};
}

}  // namespace

std::shared_ptr<const Measured> SourceReader::measure_once(const SourceRequest& request, const SourceSettings& settings,
                                                           const std::function<Recording(std::string)>& read) const {
  constexpr std::size_t most_kept = 64;
  std::string bytes = io::read_named_file(request.source, settings.path, request.limits);
  const std::string key = key_of(settings, request.defaults.smoothing) + io::sha256(bytes);
  const std::scoped_lock lock(mutex_);
  if (measured_.contains(key)) return measured_.at(key);
  Recording recording = read(std::move(bytes));
  if (measured_.size() >= most_kept) measured_.clear();
  return measured_[key] = std::make_shared<Measured>(measure(std::move(recording), request.defaults.smoothing));
}

std::shared_ptr<const Measured> SourceReader::read_take(const SourceRequest& request, const std::string& path) const {
  const SourceSettings settings{path, request.defaults.human_arm_reach, request.settings(path)};
  const auto read_landmarks = [&] {
    return recording_of(landmarks::read_take(request.source, path, settings.take, request.limits), settings);
  };
  if (request.source.stat(path).type == io::EntryType::folder)
    return std::make_shared<Measured>(measure(read_landmarks(), request.defaults.smoothing));
  return measure_once(request, settings, [&](std::string bytes) {
    if (path::extension(path) != ".json") return read_landmarks();
    const io::JsonFile file(path, landmarks::with_null_for_nan(std::move(bytes)), request.layout);
    if (file.root().json().contains("magnitudes") && !file.root().has("frames"))
      return read_magnitudes(file.root()["magnitudes"]);
    return recording_of(make_take(path, landmarks::read_json(file.root()), settings.take, request.limits), settings);
  });
}

std::shared_ptr<const Measured> SourceReader::read_video(const SourceRequest& request) const {
  std::vector<io::Entry> entries = entries_for(request);
  // GESTURE.json or a folder of frames goes before any other file, which is often what it was converted from.
  const auto is_first_choice = [&](const io::Entry& entry) {
    return text::equal_ignoring_case(entry.name,
                                     request.gesture + (entry.type == io::EntryType::folder ? "" : ".json"));
  };
  std::stable_partition(entries.begin(), entries.end(), is_first_choice);
  std::vector<std::string> sources;
  std::shared_ptr<const Measured> measured;
  bool has_first_choice = false;
  for (const io::Entry& entry : entries) {
    const std::string path = path::join(request.folder, entry.name);
    const bool is_folder = entry.type == io::EntryType::folder;
    if (!is_folder && !landmarks::has_landmark_extension(path)) continue;
    if (has_first_choice && !is_first_choice(entry)) {
      request.pass_over(path, fmt::format("{} is the source of {}", path::file_name(sources.front()), request.gesture));
      continue;
    }
    try {
      request.use.used.insert(path);
      measured = read_take(request, is_folder ? take_within(request.source, path) : path);
      sources.push_back(path);
      has_first_choice |= is_first_choice(entry);
    } catch (const io::ReadError& error) {
      if (error.fault != io::Fault::unsupported || (is_first_choice(entry) && entries.size() == 1))
        throw io::BadFile(path, reason_in(error));
      request.use.used.erase(path);
      request.pass_over(path, reason_in(error));
    }
  }
  if (sources.size() > 1) refuse_rivals(request, sources);
  return measured;
}

std::shared_ptr<const std::vector<Label>> SourceReader::labels_in(const SourceRequest& request,
                                                                  const std::string& file) const {
  request.use.used.insert(file);
  std::string bytes = io::read_named_file(request.source, file, request.limits);
  const std::string digest = io::sha256(bytes);
  const std::scoped_lock lock(mutex_);
  auto& [known_digest, labels] = labels_[file];
  if (known_digest != digest) {
    labels = std::make_shared<std::vector<Label>>(read_babel(io::JsonFile(file, std::move(bytes)).root()));
    known_digest = digest;
  }
  return labels;
}

std::vector<Label> SourceReader::labelled_segments(const SourceRequest& request,
                                                   const std::optional<std::string>& own_clip) const {
  const auto exists = [&](const std::string& path) { return request.source.stat(path).type == io::EntryType::file; };
  const std::string own_labels = path::join(request.folder, request.gesture + ".babel.json");
  const bool has_own_labels = exists(own_labels);
  const std::vector<std::string> wanted = actions_of(request);
  std::vector<Label> segments;
  for (const std::string& file : has_own_labels ? std::vector{own_labels} : shared_label_files(request)) {
    const auto labels = labels_in(request, file);
    // GESTURE.babel.json beside GESTURE.npz says which clip it is for, if it is for one clip only.
    const auto is_of_first_clip = [&](const Label& label) { return label.clip == labels->front().clip; };
    const bool is_for_own_clip =
        has_own_labels && own_clip && std::all_of(labels->begin(), labels->end(), is_of_first_clip);
    for (const Label& label : *labels) {
      if (std::find_first_of(label.actions.begin(), label.actions.end(), wanted.begin(), wanted.end()) ==
          label.actions.end())
        continue;
      if (const auto clip = clip_under(request.source, request.folder, label.clip); clip || is_for_own_clip) {
        segments.emplace_back(label).clip = clip ? *clip : *own_clip;
        continue;
      }
      const std::string due = path::join(request.folder, label.clip);
      request.use.absent_clips.emplace(request.gesture, due);
      if (const std::string namesake = path::join(request.folder, path::file_name(label.clip)); exists(namesake))
        request.pass_over(
            namesake,
            fmt::format(
                "many AMASS clips share a name, so labels go by path; if it is the clip labelled for {}, move it to {}",
                request.gesture, due));
    }
  }
  if (segments.empty() && has_own_labels)
    throw io::BadFile(own_labels,
                      fmt::format("no clip here has a segment labelled {}; put the clips at the paths that it gives, "
                                  "or see babel_actions in the defaults",
                                  text::listing(wanted)));
  return segments;
}

std::shared_ptr<const Measured> SourceReader::read_mocap(const SourceRequest& request) const {
  std::vector<std::string> paths;
  for (const io::Entry& entry : entries_for(request))
    if (const std::string extension = path::extension(entry.name);
        entry.type != io::EntryType::folder && (extension == ".json" || extension == ".bvh" || extension == ".npz"))
      paths.push_back(path::join(request.folder, entry.name));
  request.use.used.insert(paths.begin(), paths.end());
  if (paths.size() > 1) refuse_rivals(request, paths);
  const auto path = paths.empty() ? std::nullopt : std::optional(paths.front());
  const SourceSettings settings{path.value_or(""), request.defaults.human_arm_reach,
                                request.settings(path.value_or(request.folder))};
  if (path && path::extension(*path) != ".npz")
    return measure_once(request, settings, [&](std::string bytes) {
      return path::extension(*path) == ".bvh"
                 ? read_bvh_mocap(bytes, settings, request.limits)
                 : gesture::read_mocap(io::JsonFile(*path, std::move(bytes), request.layout).root(), settings);
    });
  std::vector<Label> segments = labelled_segments(request, path);
  if (segments.empty() && path) segments.push_back({*path});
  if (segments.empty()) return nullptr;
  if (path) request.use.used.erase(*path);
  if (path) request.pass_over(*path, "the clips that BABEL labels for it are used in its place");
  for (const Label& segment : segments) request.use.used.insert(segment.clip);
  return std::make_shared<Measured>(
      measure(read_amass_mocap(request.source, segments, settings, request.limits), request.defaults.smoothing));
}

std::vector<UnusedFile> unused_files(const io::Source& source, const std::string& folder, const SourceUse& use,
                                     const std::vector<std::string>& gestures,
                                     const std::function<bool(const std::string&)>& has_source) {
  std::vector<UnusedFile> unused;
  for (const io::Entry& entry : entries_of(source, folder)) {
    const std::string path = path::join(folder, entry.name);
    const auto is_in_entry = [&](const std::string& used) { return path::is_within(used, path); };
    if (entry.name.starts_with('.') || std::any_of(use.used.begin(), use.used.end(), is_in_entry)) continue;
    UnusedFile& file =
        unused.emplace_back(use.passed_over.contains(path) ? use.passed_over.at(path) : by_name_alone(path, gestures));
    if (!file.gesture.empty() && has_source(file.gesture)) file.gesture.clear();
  }
  return unused;
}

}  // namespace animaudit::gesture
