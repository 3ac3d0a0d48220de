#include "oracles/formats/openpose/frames.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <cmath>

#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::openpose {
namespace {

constexpr std::size_t hand_points = 21;
constexpr std::size_t finger_point = 10;
constexpr std::size_t elsewhere = SIZE_MAX;
constexpr double largest_value = 1e15;

bool is_json_name(std::string_view name) {
  return name.size() > 5 && text::equal_ignoring_case(name.substr(name.size() - 5), ".json") && !name.starts_with("._");
}

/// COCO-18 and MPI-15 lack the mid-hip, and MPI's last point is the chest.
std::size_t as_body_25(std::size_t point, std::size_t points) {
  if (points != 18 && points != 15) return point < body_parts ? point : elsewhere;
  return point < mid_hip ? point : points == 15 && point == 14 ? elsewhere : point + 1;
}

class FrameReader {
 public:
  FrameReader(const io::Source& source, const io::Limits& limits, Directory& directory)
      : source_(source), limits_(limits), directory_(directory) {}

  void read(const std::string& path, const io::Entry& entry, Frame& frame) {
    frame_ = &frame;
    try {
      if (entry.type == io::EntryType::file && entry.size <= limits_.file_bytes) {
        bytes_.resize(entry.size);
        bytes_.resize(source_.open(path)->read(bytes_));
        frame.is_marked = bytes_.starts_with(unicode::utf8_mark) || unicode::is_utf16(bytes_);
        if (parse()) return;
      }
      // The slow way knows the other encodings, and tells an empty file and a Git LFS pointer.
      bytes_ = unicode::decode_text(io::read_file(source_, path, limits_));
      if (parse()) return;
      const bool is_closed = text::trim(bytes_).ends_with('}') || text::trim(bytes_).ends_with(']');
      if (without_non_numbers() && parse()) return;
      frame.syntax_error = is_closed ? "is no valid JSON" : "is cut short, or is no JSON";
    } catch (const io::ReadError& error) {
      if (error.fault == io::Fault::limit || error.fault == io::Fault::lfs_pointer)
        throw io::ReadError(error.fault, fmt::format("{} {}", entry.name, error.what()));
      frame.syntax_error = error.what();
    }
  }

 private:
  /// Python writes NaN and Infinity, which are a fault of the keypoints and not of the file.
  bool without_non_numbers() {
    bool found = false;
    for (const std::string_view word : {"-Infinity", "Infinity", "NaN", "-nan", "nan"})
      for (std::size_t at = 0; (at = bytes_.find(word, at)) != std::string::npos; found = true)
        bytes_.replace(at, word.size(), "[ ]" + std::string(word.size() - 3, ' '));
    return found;
  }

  bool parse() {
    simdjson::dom::element root;
    const simdjson::error_code fault = parser_.parse(bytes_).get(root);
    if (fault == simdjson::DEPTH_ERROR)
      throw io::ReadError(io::Fault::limit, fmt::format("is nested more than {} deep", parser_.max_depth()));
    if (fault != simdjson::SUCCESS) return false;
    simdjson::dom::array people;
    if (root["people"].get(people) != simdjson::SUCCESS) {
      frame_->syntax_error =
          root.is_array() ? "is a list; each frame must be a file of its own" : "has no list of people";
      return true;
    }
    for (const auto [key, member] : simdjson::dom::object(root))
      if (key != "people") keep_other(key, member);
    for (const simdjson::dom::element person : people) {
      Person other{};
      read_person(person, frame_->people == 0 ? frame_->person : other);
      ++frame_->people;
    }
    return true;
  }

  void complain(std::string_view key, const std::string& fault) {
    if (frame_->keypoint_error.empty())
      frame_->keypoint_error = fmt::format("{} of person {} {}", key, frame_->people, fault);
  }

  bool read_values(std::string_view key, simdjson::dom::element value) {
    values_.clear();
    simdjson::dom::array list;
    if (value.is_null()) return false;
    if (value.get(list) != simdjson::SUCCESS) {
      complain(key, "is no list");
      return false;
    }
    for (const simdjson::dom::element item : list) {
      double number = 0;
      if (item.get(number) != simdjson::SUCCESS || std::abs(number) > largest_value) {
        complain(key, fmt::format("has no finite number at position {}", values_.size()));
        number = 0;
      }
      values_.push_back(static_cast<float>(number));
    }
    return !values_.empty();
  }

  Keypoint point(std::size_t index) const {
    return {values_[3 * index], values_[3 * index + 1], values_[3 * index + 2]};
  }

  /// For comparing. What is no number counts as 0, since only the body and the hands are held to a form.
  void keep(std::string_view name, simdjson::dom::element value) {
    simdjson::dom::array list;
    if (value.get(list) != simdjson::SUCCESS || list.size() == 0) return;
    auto found = directory_.lists.find(name);
    if (found == directory_.lists.end()) found = directory_.lists.emplace(name, KeypointLists{}).first;
    KeypointLists& lists = found->second;
    lists.starts.push_back({lists.values.size(), directory_.frames.size() - 1, frame_->people});
    for (const simdjson::dom::element item : list) {
      double number = 0;
      lists.values.push_back(
          item.get(number) == simdjson::SUCCESS && std::abs(number) <= largest_value ? static_cast<float>(number) : 0);
    }
  }

  /// The version says only which release wrote the file, and an id of -1 that people are not tracked.
  void keep_other(std::string_view key, simdjson::dom::element value) {
    if (key == "version") return;
    if (const std::string text = simdjson::minify(value); key != "person_id" || text != "[-1]")
      directory_.others.add_json(std::string(key), Json::parse(text, nullptr, false));
  }

  void read_person(simdjson::dom::element value, Person& person) {
    simdjson::dom::object members;
    if (value.get(members) != simdjson::SUCCESS) return complain("the entry", "is no object");
    std::size_t points = 0;
    bool is_old = false;
    int hands = 0;
    for (const auto [key, member] : members) {
      const bool is_new_key = key.ends_with("_2d");
      const std::string_view name = key.substr(0, key.size() - (is_new_key ? 3 : 0));
      const bool is_body = name == "pose_keypoints" || name == "body_parts";
      const bool is_hand = name == "hand_left_keypoints" || name == "hand_right_keypoints";
      if (is_body || name.find("_keypoints") != std::string_view::npos) {
        keep(is_body ? body_key : name, member);
      } else {
        keep_other(key, member);
      }
      if ((!is_body && !is_hand) || !read_values(key, member)) continue;
      is_old |= !is_new_key;
      const std::size_t count = values_.size();
      if (is_body ? count != 75 && count != 54 && count != 45 : count != 3 * hand_points)
        complain(key, fmt::format("has {} values, and must have {}", count, is_body ? "75, 54 or 45" : "63"));
      if (is_body) points = (count + 2) / 3;
      for (std::size_t i = 0; is_body && i < count / 3; ++i)
        if (const std::size_t part = as_body_25(i, points); part != elsewhere) person[part] = point(i);
      if (is_hand && count > 3 * finger_point + 2)
        person[name == "hand_left_keypoints" ? left_finger : right_finger] = point(finger_point);
      hands += is_hand ? 1 : 0;
    }
    if (frame_->people > 0) return;
    frame_->body_points = points;
    frame_->has_old_keys = is_old;
    frame_->has_hands = hands >= 2;
  }

  const io::Source& source_;
  const io::Limits& limits_;
  Directory& directory_;
  simdjson::dom::parser parser_;
  std::string bytes_;
  std::vector<float> values_;
  Frame* frame_ = nullptr;
};

}  // namespace

std::string_view part_name(std::size_t part) {
  constexpr std::array<std::string_view, 27> names{"nose",
                                                   "neck",
                                                   "right shoulder",
                                                   "right elbow",
                                                   "right wrist",
                                                   "left shoulder",
                                                   "left elbow",
                                                   "left wrist",
                                                   "mid-hip",
                                                   "right hip",
                                                   "right knee",
                                                   "right ankle",
                                                   "left hip",
                                                   "left knee",
                                                   "left ankle",
                                                   "right eye",
                                                   "left eye",
                                                   "right ear",
                                                   "left ear",
                                                   "left big toe",
                                                   "left small toe",
                                                   "left heel",
                                                   "right big toe",
                                                   "right small toe",
                                                   "right heel",
                                                   "left middle finger",
                                                   "right middle finger"};
  return names.at(part);
}

std::vector<std::pair<std::uint64_t, std::uint64_t>> Directory::missing() const {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> runs;
  for (std::size_t i = 1; i < frames.size(); ++i)
    if (frames[i - 1].number && frames[i].number > *frames[i - 1].number + 1)
      runs.emplace_back(*frames[i - 1].number + 1, *frames[i].number - 1);
  return runs;
}

bool is_directory(const io::Source& source, const std::string& folder, const std::vector<io::Entry>& entries) {
  constexpr std::size_t most_tried = 8;
  std::vector<const std::string*> names;
  for (const io::Entry& entry : entries)
    if (is_json_name(entry.name) &&
        (entry.name.find_first_of("0123456789") != std::string::npos || entry.name.ends_with("_keypoints.json")))
      names.push_back(&entry.name);
  // A sample frame among a repository's other files does not make the folder an asset.
  if (3 * names.size() < entries.size() && names.size() < most_tried) return false;
  const auto is_empty_frame = [](const io::Entry& entry) {
    return entry.size == 0 && is_json_name(entry.name) && io::parse_count(path::stem(entry.name));
  };
  if (names.size() >= most_tried && std::all_of(entries.begin(), entries.end(), is_empty_frame)) return true;
  for (std::size_t i = 0; i < names.size(); i += names.size() / most_tried + 1) {
    const std::string& name = *names[i];
    const bool has_stock_name =
        name.size() >= 27 && name.ends_with("_keypoints.json") && io::parse_count(name.substr(name.size() - 27, 12));
    if (has_stock_name) return true;
    // Of frames that were not downloaded, only the names are left to go by.
    const bool is_named_as_frame = io::parse_count(path::stem(name)) || name.ends_with("_keypoints.json") ||
                                   (names.size() >= most_tried && text::to_lower(name).starts_with("frame"));
    const std::string head = io::peek(source, path::join(folder, name), 4096);
    if (motion::is_openpose_frame(head) || (is_named_as_frame && names.size() > 1 && io::is_lfs_pointer(head)))
      return true;
  }
  return false;
}

Directory read_directory(const io::Source& source, const std::string& folder, const io::Limits& limits) {
  Directory directory{.path = folder};
  const std::vector<io::Entry> entries = source.list(folder);
  std::vector<std::pair<std::optional<std::uint64_t>, const io::Entry*>> numbered;
  for (const io::Entry& entry : entries) {
    if (!is_json_name(entry.name) || entry.type == io::EntryType::folder) {
      directory.strays.push_back(entry.name);
      continue;
    }
    const auto number = motion::frame_number(entry.name);
    if (!directory.misordered && number && !numbered.empty() && numbered.back().first > number)
      directory.misordered = {numbered.back().second->name, entry.name};
    numbered.emplace_back(number, &entry);
  }
  std::stable_sort(numbered.begin(), numbered.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  directory.frames.reserve(numbered.size());
  FrameReader reader(source, limits, directory);
  const std::string prefix = folder == "." ? "" : folder + "/";
  for (const auto& [number, entry] : numbered)
    reader.read(prefix + entry->name, *entry, directory.frames.emplace_back(Frame{entry->name, number}));
  return directory;
}

}  // namespace animaudit::openpose
