// The format of OpenPose directories.

#include <fmt/core.h>

#include <stdexcept>

#include "oracles/asset/numbers.hpp"
#include "oracles/asset/plain_formats.hpp"
#include "oracles/formats/openpose/comparable.hpp"
#include "oracles/formats/openpose/frames.hpp"
#include "oracles/formats/openpose/joints2d.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/conversion.hpp"
#include "oracles/model/motion/motion_json.hpp"
#include "oracles/model/motion/poses.hpp"

namespace animaudit::openpose {
namespace {

constexpr const char* only_joints2d = "joints2d is made from an OpenPose directory, and the other forms from motion";

class DirectoryAsset final : public Asset {
 public:
  explicit DirectoryAsset(Directory directory) : directory_(std::move(directory)), numbers_(to_numbers(directory_)) {
    const std::size_t frames = directory_.frames.size();
    double empty = 0;
    for (const Frame& frame : directory_.frames) {
      is_sound_ &= frame.syntax_error.empty() && frame.keypoint_error.empty();
      empty += frame.people == 0 && frame.syntax_error.empty() ? 1 : 0;
    }
    metrics_ = {{"frames", static_cast<double>(frames)},
                {"usable_frames", static_cast<double>(frames - frames % 4)},
                {"empty_frames", empty}};
  }

  Views views() const override {
    static const motion::ExactPoses no_poses{
        []() -> std::optional<motion::Poses> { throw std::invalid_argument(only_joints2d); }};
    return {View::of(directory_), View::of(metrics_), View::of(no_poses),
            is_sound_ ? View::of(numbers_) : View::missing<Numbers>("a frame cannot be read")};
  }

  void describe(Json& out) const override {
    summarise(out);
    out["files"] = Json::array();
    for (const Frame& frame : directory_.frames) {
      Json& json = out["files"].emplace_back(
          Json{{"file", frame.file}, {"frame", frame.number ? Json(*frame.number) : Json()}, {"people", frame.people}});
      if (const std::string error = frame.syntax_error + frame.keypoint_error; !error.empty()) json["error"] = error;
    }
  }

  std::string outline() const override {
    Json summary;
    summarise(summary);
    std::string out;
    for (const auto& item : summary.items()) {
      const Json& value = item.value();
      out += fmt::format("{:<16}{}\n", item.key(),
                         !value.is_array()   ? value.dump()
                         : value.empty()     ? "none"
                         : value.size() > 12 ? fmt::format("{} of them", value.size())
                                             : value.dump(-1, ' ', false, Json::error_handler_t::replace));
    }
    return out;
  }

  void sample(const SampleRequest& request, Json& out) const override {
    std::vector<const Frame*> chosen;
    for (std::size_t i = 0; i < directory_.frames.size(); ++i) {
      const auto label = static_cast<double>(directory_.label(i));
      if (!request.frames.empty() &&
          std::find(request.frames.begin(), request.frames.end(), label) == request.frames.end())
        continue;
      chosen.push_back(&directory_.frames[i]);
      out["frames"].push_back(label);
    }
    if (chosen.size() < request.frames.size()) throw UserError("a frame that was asked for is not in the directory");
    for (std::size_t part = 0; part < body_parts; ++part) {
      Json& node = out["nodes"].emplace_back(Json{{"index", part}, {"name", part_name(part)}});
      for (const Frame* frame : chosen)
        node["points"].push_back({io::shortest(frame->person[part].x), io::shortest(frame->person[part].y),
                                  io::shortest(frame->person[part].confidence)});
    }
  }

  FileResidue residue() const override {
    FileResidue residue = directory_.others.finish();
    if (const auto missing = directory_.missing(); !missing.empty())
      residue.parts.add("the list of missing frames", missing);
    return residue;
  }

  std::optional<std::string> snapshot(Json& summary) const override {
    return is_sound_ ? std::optional(numbers_.write(summary)) : std::nullopt;
  }

 private:
  void summarise(Json& out) const {
    constexpr std::size_t most_listed = 100'000;
    std::vector<std::size_t> missing;
    std::vector<std::size_t> empty;
    std::size_t most_people = 0;
    const Frame* first = nullptr;
    for (const auto& [from, to] : directory_.missing())
      for (std::uint64_t number = from; number <= to && missing.size() < most_listed; ++number)
        missing.push_back(number);
    for (std::size_t i = 0; i < directory_.frames.size(); ++i) {
      const Frame& frame = directory_.frames[i];
      if (frame.people == 0 && frame.syntax_error.empty()) empty.push_back(directory_.label(i));
      if (first == nullptr && frame.has_person()) first = &frame;
      most_people = std::max(most_people, frame.people);
    }
    out.update({{"frames", directory_.frames.size()},
                {"usable_frames", directory_.frames.size() / 4 * 4},
                {"missing_frames", missing},
                {"empty_frames", empty},
                {"max_people", most_people},
                {"body_keypoints", first != nullptr ? first->body_points : 0},
                {"hands", first != nullptr && first->has_hands},
                {"stray_files", directory_.strays}});
  }

  Directory directory_;
  Numbers numbers_;
  Metrics metrics_;
  bool is_sound_ = true;
};

/// A damaged frame stands for its directory too.
bool is_part_of_directory(const io::Source& source, const std::string& path, const LoadOptions& /*options*/) {
  if (path::extension(path) != ".json") return false;
  const std::string head = io::peek(source, path, 4096);
  if (motion::is_openpose_frame(head)) return true;
  try {
    return motion::frame_number(path) && !head.starts_with('[') &&
           is_directory(source, path::parent(path), source.list(path::parent(path)));
  } catch (const io::ReadError&) {
    return false;
  }
}

Converted write_joints2d(const Conversion& conversion) {
  constexpr std::size_t multiple_due = 4;  // The style model halves the length twice.
  const auto* directory = find_view<Directory>(conversion.views);
  if (directory == nullptr) throw std::invalid_argument(only_joints2d);
  const Joints2d made =
      to_joints2d(*directory, conversion.every, conversion.multiple_of > 0 ? conversion.multiple_of : multiple_due,
                  conversion.carries_points);
  if (made.points_carried > 0)
    conversion.tell(fmt::format("{} carried from a neighbouring frame: a repair, not evidence",
                                text::count_of(made.points_carried, "undetected point")));
  if (made.frames_dropped > 0)
    conversion.tell(
        fmt::format("{} before the first detection left out", text::count_of(made.frames_dropped, "frame")));
  return {npy::packed({made.array}, conversion.extension), made.array.shape[0]};
}

}  // namespace

const Format format{.kind = "openpose",
                    .read = [](const io::Source& source, const std::string& folder,
                               const LoadOptions& options) -> std::unique_ptr<Asset> {
                      return std::make_unique<DirectoryAsset>(read_directory(source, folder, options.limits));
                    },
                    .missing_views = [](const std::string& why_not) -> Views {
                      return {View::missing<Directory>(why_not), View::missing<Numbers>(why_not)};
                    },
                    .restore = motion::restore_numbers,
                    .folder = FolderLayout{[](const io::Source& source, const std::string& folder,
                                              const std::vector<io::Entry>& entries,
                                              const LoadOptions&) { return is_directory(source, folder, entries); },
                                           is_part_of_directory,
                                           {".json"}},
                    .forms = {{"joints2d", {".npy", ".npz"}, write_joints2d}}};

}  // namespace animaudit::openpose
