#include "oracles/formats/landmarks/folder_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "oracles/formats/landmarks/json_reader.hpp"
#include "oracles/io/array.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/lines.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/keypoints.hpp"

namespace animaudit::landmarks {
namespace {

/// A line is the class and the box, then each point, then perhaps the box's confidence and the track's id.
std::vector<Person> read_yolo_frame(const std::string& path, const std::string& bytes, Detections& detections) {
  constexpr std::size_t before_points = 5;
  constexpr std::size_t coco_values = 51;
  constexpr std::size_t most_after = 2;
  detections.layout = "YOLO-pose";
  detections.is_normalised = true;
  std::vector<Person> people;
  io::MemoryStream stream(bytes);
  for (io::LineReader lines(stream); const auto line = lines.next();) {
    std::vector<double> values;
    for (const std::string_view word : text::split(text::trim(*line), ' ')) {
      const auto value = io::parse_number(word);
      if (!value && !word.empty())
        throw io::BadFile(path, fmt::format("{} is no number", text::quoted(word)), "", lines.line_number());
      if (value) values.push_back(*value);
    }
    if (values.empty()) continue;
    if (values.size() < before_points + coco_values || values.size() > before_points + coco_values + most_after)
      throw io::BadFile(path, fmt::format("the line has {} numbers, and must have 56 to 58", values.size()), "",
                        lines.line_number());
    // A second run into the same folder writes each line again.
    Person person = person_in_row(std::span(values).subspan(before_points, coco_values), detections);
    if (std::find(people.begin(), people.end(), person) != people.end()) continue;
    people.push_back(std::move(person));
    for (std::size_t i = 0; i < values.size(); ++i)
      if (i < before_points || i >= before_points + coco_values) detections.others.add("the boxes", values[i]);
  }
  return people;
}

std::vector<Person> read_npy_frame(const std::string& path, std::string bytes, Detections& detections) {
  detections.layout = "MediaPipe arrays";
  try {
    const npy::Array array = npy::read_npy("", std::move(bytes));
    Person person = person_in_row(array.values(), detections);
    if (person.empty())
      throw io::BadFile(path, fmt::format("its {} numbers are not one person's points", array.size()));
    return {std::move(person)};
  } catch (const npy::SyntaxError& error) {
    throw io::BadFile(path, error.what());
  }
}

std::vector<Person> read_frame(const io::Source& source, const std::string& path, const io::Limits& limits,
                               Detections& detections) {
  const std::string extension = path::extension(path);
  if (extension == ".txt" && source.stat(path).size == 0) return {};
  std::string bytes = io::read_named_file(source, path, limits);
  if (extension == ".txt") return read_yolo_frame(path, bytes, detections);
  if (extension == ".npy") return read_npy_frame(path, std::move(bytes), detections);
  detections.layout = "JSON frames";
  return read_json_frame(io::JsonFile(path, with_null_for_nan(std::move(bytes))).root(), detections);
}

/// What stands before the frame's number.
std::string video_of(std::string_view file_name) {
  const std::string_view stem = path::stem(file_name);
  return std::string(stem.substr(0, stem.find_last_not_of("0123456789", stem.find_last_of("0123456789")) + 1));
}

/// The labels of a training set are laid out alike, with a flag of 0, 1 or 2 in place of the confidence.
bool is_training_label(const Person& person) {
  return std::all_of(person.begin(), person.end(),
                     [](Keypoint point) { return point.confidence == std::floor(point.confidence); });
}

/// Tells without parsing it whether a file could be a frame of ours.
bool may_be_frame(const io::Source& source, const std::string& path) {
  constexpr std::size_t head_size = 4096;
  constexpr std::uint64_t largest_frame = std::uint64_t{1} << 20U;
  if (source.stat(path).size > largest_frame) return false;
  const std::string head = io::peek(source, path, head_size);
  const std::string extension = path::extension(path);
  if (extension == ".npy") return head.find("(1662,)") != std::string::npos || head.find("(258,)") != std::string::npos;
  return extension == ".txt" ? head.starts_with("0 ") : motion::is_openpose_frame(head);
}

}  // namespace

std::vector<std::pair<std::size_t, std::string>> frame_files(const std::vector<io::Entry>& entries) {
  std::map<std::string, std::vector<std::pair<std::size_t, std::string>>> by_extension{
      {".json", {}}, {".txt", {}}, {".npy", {}}};
  for (const io::Entry& entry : entries) {
    const auto files = by_extension.find(path::extension(entry.name));
    if (files == by_extension.end() || entry.type == io::EntryType::folder || entry.name.starts_with('.')) continue;
    if (const auto number = motion::frame_number(entry.name)) files->second.emplace_back(*number, entry.name);
  }
  auto files = std::move(std::max_element(by_extension.begin(), by_extension.end(), [](const auto& a, const auto& b) {
                           return a.second.size() < b.second.size();
                         })->second);
  std::sort(files.begin(), files.end());
  return files;
}

bool is_take_folder(const io::Source& source, const std::string& folder, const std::vector<io::Entry>& entries) {
  constexpr std::size_t most_tried = 8;
  constexpr std::size_t fewest_frames = 3;
  const std::set<std::size_t> openpose_models{15, 18, 25, 88, 95};
  const auto files = frame_files(entries);
  if (files.size() < fewest_frames || 3 * files.size() < entries.size()) return false;
  for (std::size_t i = 0; i < files.size(); i += files.size() / most_tried + 1) {
    const std::string path = path::join(folder, files[i].second);
    if (!may_be_frame(source, path)) continue;
    try {
      Detections detections;
      const std::vector<Person> people = read_frame(source, path, {}, detections);
      if (people.empty() || people.front() == Person(people.front().size())) continue;
      return !openpose_models.contains(detections.names.size()) &&
             !(detections.is_normalised && is_training_label(people.front()));
    } catch (const std::runtime_error&) {
      continue;  // One damaged frame does not tell what the folder is.
    }
  }
  return false;
}

Detections read_folder(const io::Source& source, const std::string& folder, const io::Limits& limits) {
  const auto files = frame_files(source.list(folder));
  Detections detections;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto& [number, name] = files[i];
    if (i > 0 && number == files[i - 1].first) {
      if (video_of(name) != video_of(files[i - 1].second))
        throw not_a_take(fmt::format("{} and {} are frames of different videos; give each video a folder",
                                     files[i - 1].second, name));
      throw io::BadFile(path::join(folder, name), "its frame number repeats");
    }
    std::vector<Person> people = read_frame(source, path::join(folder, name), limits, detections);
    detections.records.push_back({.number = number, .people = std::move(people)});
  }
  // The tools that write such folders have only the usual models.
  detections.is_order_assumed = false;
  return detections;
}

}  // namespace animaudit::landmarks
