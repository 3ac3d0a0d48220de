#include "oracles/formats/landmarks/asset.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/asset/metric_json.hpp"
#include "oracles/asset/numbers.hpp"
#include "oracles/formats/landmarks/detections.hpp"
#include "oracles/formats/landmarks/folder_reader.hpp"
#include "oracles/formats/landmarks/reader.hpp"
#include "oracles/formats/landmarks/settings.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::landmarks {
namespace {

Views missing_take(const std::string& why_not) { return {View::missing<Take>(why_not)}; }

double share_seen(const Take& take, Part part) {
  const auto seen =
      std::count_if(take.poses.begin(), take.poses.end(), [&](const Pose& pose) { return is_seen(pose[part]); });
  return static_cast<double>(seen) / static_cast<double>(take.poses.size());
}

/// The parts of the model, each with the share of the frames that have it.
std::vector<std::pair<std::string_view, double>> parts_seen(const Take& take) {
  std::vector<std::pair<std::string_view, double>> parts;
  for (std::size_t i = 0; i < part_count; ++i)
    if (const auto part = static_cast<Part>(i); take.point_of(part))
      parts.emplace_back(name_of(part), share_seen(take, part));
  return parts;
}

std::string origin_remark(Origin origin) {
  return origin == Origin::assumed ? "assumed" : fmt::format("from the {}", name_of(origin));
}

class TakeAsset final : public Asset {
 public:
  TakeAsset(const io::Source& source, const std::string& path, const LoadOptions& options) {
    const std::optional<Settings> of_project = settings_in_project(source, path);
    is_pipeline_input_ = of_project.has_value();
    try {
      take_ = read_take(source, path,
                        of_project.value_or(Settings{}).or_else(options.formats.get<ConfiguredSettings>().of(path)),
                        options.limits);
    } catch (const io::BadFile& fault) {
      syntax_.all.push_back(
          {.subject = fault.pointer, .message = fault.what(), .place = {fault.line}, .path = fault.path});
      return;
    }
    const auto empty =
        std::count_if(take_->frames.begin(), take_->frames.end(), [](const Person& p) { return p.empty(); });
    metrics_ = {{"frames", static_cast<double>(take_->frames.size())},
                {"fps", take_->fps},
                {"empty_frames", static_cast<double>(empty)}};
  }

  Views views() const override {
    Views views = take_ ? Views{View::of(*take_)} : missing_take("the landmarks cannot be read");
    views.insert(views.end(), {View::of(syntax_), View::of(metrics_)});
    if (is_pipeline_input_) views.push_back(View::of(pipeline_input_));
    return views;
  }

  void describe(Json& out) const override {
    if (!take_) return;
    summarise(out);
    out.update({{"fps_from", name_of(take_->fps_origin)},
                {"max_people", *std::max_element(take_->people.begin(), take_->people.end())},
                {"cuts", take_->cuts},
                {"metrics", metrics_to_json(metrics_)}});
    if (take_->image_size) out["image_size_from"] = name_of(take_->size_origin);
    for (const auto& [name, share] : parts_seen(*take_)) out["seen"][std::string(name)] = io::significant(share);
  }

  std::string outline() const override {
    if (!take_) return "";
    const Take& take = *take_;
    std::string out = fmt::format("{:<12}{}, {}\n", "layout", take.layout, text::count_of(take.names.size(), "point"));
    out += fmt::format("{:<12}{} at {} fps ({})\n", "frames", take.frames.size(), text::figure(take.fps, 4),
                       origin_remark(take.fps_origin));
    if (take.image_size)
      out += fmt::format("{:<12}{} x {} ({})\n", "image", (*take.image_size)[0], (*take.image_size)[1],
                         origin_remark(take.size_origin));
    out += fmt::format("{:<12}at most {} in a frame\n\n{:<18}seen\n", "people",
                       *std::max_element(take.people.begin(), take.people.end()), "part");
    for (const auto& [name, share] : parts_seen(take)) out += fmt::format("{:<18}{:.0f}%\n", name, 100 * share);
    return out;
  }

  void sample(const SampleRequest& request, Json& out) const override {
    if (!take_) return;
    std::vector<std::size_t> frames;
    for (const double frame : request.frames) {
      if (frame != std::floor(frame) || frame < 0 || frame >= static_cast<double>(take_->frames.size()))
        throw UserError(fmt::format("there is no frame {}; the last is {}", frame, take_->frames.size() - 1));
      frames.push_back(static_cast<std::size_t>(frame));
    }
    for (std::size_t frame = 0; request.frames.empty() && frame < take_->frames.size(); ++frame)
      frames.push_back(frame);
    out["frames"] = frames;
    for (std::size_t point = 0; point < take_->names.size(); ++point) {
      Json& node = out["nodes"].emplace_back(Json{{"index", point}, {"name", take_->names[point]}});
      for (const std::size_t frame : frames) {
        const Keypoint at = take_->frames[frame].empty() ? Keypoint{} : take_->frames[frame][point];
        node["points"].push_back({io::shortest(at.x), io::shortest(at.y), io::shortest(at.confidence)});
      }
    }
  }

  FileResidue residue() const override { return take_ ? take_->residue : FileResidue{}; }

  std::optional<std::string> snapshot(Json& summary) const override {
    if (!take_) return std::nullopt;
    summarise(summary);
    summary["names"] = take_->names;
    const std::size_t frames = take_->frames.size();
    Numbers numbers{{{"points", {frames, take_->names.size(), 3}},
                     {"people", {frames}},
                     {"others", {take_->others.size(), take_->names.size(), 3}},
                     {"frames of the others", {take_->others.size()}}}};
    const auto add = [&](Person person, std::vector<float>& values) {
      person.resize(take_->names.size());
      for (const Keypoint point : person) values.insert(values.end(), {point.x, point.y, point.confidence});
    };
    for (std::size_t frame = 0; frame < frames; ++frame) {
      add(take_->frames[frame], numbers.arrays[0].values);
      numbers.arrays[1].values.push_back(static_cast<float>(take_->people[frame]));
    }
    for (const auto& [frame, person] : take_->others) {
      add(person, numbers.arrays[2].values);
      numbers.arrays[3].values.push_back(static_cast<float>(frame));
    }
    return numbers.write(summary);
  }

 private:
  void summarise(Json& out) const {
    out.update({{"layout", take_->layout},
                {"frames", take_->frames.size()},
                {"fps", take_->fps},
                {"points", take_->names.size()}});
    if (take_->image_size) out["image_size"] = *take_->image_size;
  }

  std::optional<Take> take_;
  Syntax syntax_;
  Metrics metrics_;
  PipelineInput pipeline_input_;
  bool is_pipeline_input_ = false;
};

class StoredTake final : public Viewable {
 public:
  StoredTake(const Json& summary, std::string_view bulk) {
    take_.names = io::unescaped(summary.at("names")).get<std::vector<std::string>>();
    take_.fps = io::number_in(summary.at("fps"));
    const Numbers numbers = Numbers::read(summary, bulk);
    const auto whole = [](float value) {
      constexpr float largest = 1e9;
      return value > 0 && value < largest ? static_cast<std::size_t>(value) : 0;
    };
    for (const float count : numbers.arrays.at(1).values) take_.people.push_back(whole(count));
    if (take_.people.empty()) throw std::runtime_error("it has no frames");
    take_.frames = people_in(numbers.arrays.at(0).values, take_.people.size());
    const std::vector<float>& frames = numbers.arrays.at(3).values;
    auto frame = frames.begin();
    for (Person& person : people_in(numbers.arrays.at(2).values, frames.size()))
      take_.others.emplace(whole(*frame++), std::move(person));
    take_.find_poses();
  }

  Views views() const override { return {View::of(take_)}; }

 private:
  std::vector<Person> people_in(const std::vector<float>& values, std::size_t count) const {
    if (values.size() != 3 * take_.names.size() * count) throw std::runtime_error("its points do not fit its frames");
    std::vector<Person> people(count);
    auto value = values.begin();
    for (Person& person : people)
      for (std::size_t point = 0; point < take_.names.size(); ++point, value += 3)
        person.push_back(keypoint_of(value[0], value[1], value[2]));
    return people;
  }

  Take take_;
};

std::unique_ptr<Asset> read_asset(const io::Source& source, const std::string& path, const LoadOptions& options) {
  return std::make_unique<TakeAsset>(source, path, options);
}

std::unique_ptr<Viewable> restore_take(const Json& summary, std::string_view bulk) {
  return std::make_unique<StoredTake>(summary, bulk);
}

/// For the defaults of the gesture project that it may lie in.
bool may_lie_in_project(const io::Source& source, const std::string& path) {
  return source.identity(path).find("video/") != std::string::npos;
}

bool is_frame_of_take(const io::Source& source, const std::string& path, const LoadOptions& /*options*/) {
  const std::string extension = path::extension(path);
  if (extension != ".json" && extension != ".txt" && extension != ".npy") return false;
  try {
    const std::vector<io::Entry> entries = source.list(path::parent(path));
    const auto files = frame_files(entries);
    return std::any_of(files.begin(), files.end(),
                       [&](const auto& file) { return file.second == path::file_name(path); }) &&
           is_take_folder(source, path::parent(path), entries);
  } catch (const io::ReadError&) {
    return false;
  }
}

bool claims(const io::Source& source, const std::string& path, bool is_named, const LoadOptions& options) {
  const bool is_declared_tensor =
      options.formats.get<ConfiguredSettings>().arrays_are_tensors && path::extension(path).starts_with(".np");
  return !is_declared_tensor && is_take_file(source, path, is_named, options.limits);
}

bool is_folder(const io::Source& source, const std::string& folder, const std::vector<io::Entry>& entries,
               const LoadOptions& /*options*/) {
  return is_take_folder(source, folder, entries);
}

}  // namespace

const Format file_format{.kind = "landmarks",
                         .read = read_asset,
                         .missing_views = missing_take,
                         .restore = restore_take,
                         .shared = SharedEndings{{".json", ".csv", ".tsv", ".txt", ".npy", ".npz", ".trc"}, claims},
                         .other_files = OtherFiles{may_lie_in_project}};

const Format folder_format{.kind = "landmarks",
                           .read = read_asset,
                           .missing_views = missing_take,
                           .restore = restore_take,
                           .folder = FolderLayout{is_folder, is_frame_of_take, {".json", ".txt", ".npy"}, true},
                           .other_files = OtherFiles{may_lie_in_project}};

}  // namespace animaudit::landmarks
