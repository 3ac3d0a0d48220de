#include "repairs/writing/landmark_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/input.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::repairs {

LandmarkFile::LandmarkFile(const Job& job, const std::vector<Person>& frames,
                           std::optional<std::array<double, 2>> image_size)
    : frames_(frames), scale_(image_size.value_or(std::array{1.0, 1.0})) {
  for (std::size_t frame = 0; frame < frames.size(); ++frame)
    for (std::size_t index = 0; index < frames[frame].size(); ++index)
      if (const motion::Keypoint point = frames[frame][index]; !std::isnan(point.x + point.y))
        alike_[{point.x, point.y}].emplace_back(frame, index);
  const auto read = [&](const std::string& path) {
    texts_.emplace_back(path, io::read_file(job.source, path));
    add_text(texts_.back().second);
  };
  if (job.source.stat(job.path).type == io::EntryType::folder) {
    std::vector<io::Entry> entries = job.source.list(job.path);
    // A shorter name has the lower number, where the numbers are not padded.
    std::ranges::sort(entries, {}, [](const io::Entry& entry) { return std::pair(entry.name.size(), entry.name); });
    for (const io::Entry& entry : entries)
      if (path::extension(entry.name) == ".json") read(path::join(job.path, entry.name));
  } else if (ArrayFile::is_one(job.path)) {
    const npy::Arrays& arrays = arrays_.emplace(job).arrays;
    for (std::size_t part = 0; part < arrays.size(); ++part)
      for (std::size_t at = 0; ArrayFile::can_set(arrays[part]) && at < arrays[part].size(); ++at)
        numbers_.push_back({arrays[part].stored(at), part, at});
  } else {
    read(job.path);
  }
  for (std::size_t at = 0; at < numbers_.size(); ++at)
    if (!std::isnan(numbers_[at].value)) by_value_.push_back(at);
  std::ranges::sort(by_value_, {}, [&](std::size_t at) { return numbers_[at].value; });
}

void LandmarkFile::add_text(const std::string& text) {
  constexpr std::string_view separators = " \t\r\n,;:[]{}()\"";
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
    if (const auto value = io::parse_number(std::string_view(text).substr(at, end - at)))
      numbers_.push_back({*value, texts_.size() - 1, at, end - at});
    at = end;
  }
}

std::pair<std::size_t, std::size_t> LandmarkFile::find(std::size_t frame, std::size_t index) const {
  const motion::Keypoint point = frames_[frame][index];
  constexpr double rounding = 3e-7;  // of a float that was multiplied once
  constexpr std::size_t furthest_y = 2;
  const double x = point.x / scale_[0];
  const double y = point.y / scale_[1];
  const auto value_at = [&](std::size_t at) { return numbers_[at].value; };
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (auto at = std::ranges::lower_bound(by_value_, x - rounding * std::abs(x), {}, value_at);
       at != by_value_.end() && value_at(*at) <= x + rounding * std::abs(x); ++at)
    for (std::size_t next = *at + 1; next <= *at + furthest_y && next < numbers_.size(); ++next)
      if (std::abs(value_at(next) - y) <= rounding * std::abs(y)) places.emplace_back(*at, next);
  const auto& alike = alike_.at({point.x, point.y});
  if (places.size() != alike.size())
    throw Refusal(fmt::format(
        "the point ({}, {}) {} in the file, so it cannot be written back", text::figure(x), text::figure(y),
        places.empty() ? "was not found as two neighbouring numbers" : "cannot be told from other numbers"));
  std::ranges::sort(places);
  return places[static_cast<std::size_t>(std::ranges::find(alike, std::pair(frame, index)) - alike.begin())];
}

void LandmarkFile::move(std::size_t frame, std::size_t point, motion::Keypoint to) {
  constexpr int digits = 7;
  const auto [x, y] = find(frame, point);
  changes_[x] = io::rounded(to.x / scale_[0], digits);
  changes_[y] = io::rounded(to.y / scale_[1], digits);
}

bool LandmarkFile::is_fraction(std::size_t number) const {
  return numbers_[number].value <= 1 || numbers_[number].value != std::floor(numbers_[number].value);
}

void LandmarkFile::exchange(std::size_t frame, std::size_t one, std::size_t other) {
  const std::size_t apart = std::max(one, other) - std::min(one, other);
  const auto [first, first_y] = find(frame, one);
  const std::size_t second = find(frame, other).first;
  const std::size_t per_point = (std::max(first, second) - std::min(first, second)) / apart;
  // A whole number after the point is the next one's index, which stays.
  const Person& person = frames_[frame];
  bool has_confidences = person[one].confidence == person[other].confidence;
  for (std::size_t i = 0; i < per_point && std::max(first, second) + i < numbers_.size(); ++i) {
    if (first + i > first_y && !(is_fraction(first + i) && is_fraction(second + i))) break;
    exchange_numbers(first + i, second + i);
    has_confidences |= static_cast<float>(numbers_[first + i].value) == person[one].confidence;
  }
  if (has_confidences) return;
  const std::size_t scores = find_confidences(person, first);
  exchange_numbers(scores + one, scores + other);
}

void LandmarkFile::exchange_numbers(std::size_t one, std::size_t other) {
  changes_[one] = numbers_[other].value;
  changes_[other] = numbers_[one].value;
}

std::size_t LandmarkFile::find_confidences(const Person& person, std::size_t near) const {
  const auto is_list_at = [&](std::size_t first) {
    return first + person.size() <= numbers_.size() &&
           std::ranges::equal(person, std::span(numbers_).subspan(first, person.size()),
                              [](const motion::Keypoint& point, const Number& number) {
                                return point.confidence == static_cast<float>(number.value);
                              });
  };
  for (std::size_t distance = 0; distance < numbers_.size(); ++distance) {
    if (is_list_at(near + distance)) return near + distance;
    if (distance <= near && is_list_at(near - distance)) return near - distance;
  }
  throw Refusal("the confidences of the points were not found in the file, so they cannot be exchanged with them");
}

Edit LandmarkFile::finish() {
  // From the end, so that no change shifts the place of another.
  for (auto change = changes_.rbegin(); change != changes_.rend(); ++change) {
    const Number& number = numbers_[change->first];
    if (arrays_) {
      ArrayFile::set(arrays_->arrays[number.part], number.position, change->second);
    } else {
      texts_[number.part].second.replace(number.position, number.length, fmt::format("{}", change->second));
    }
  }
  return arrays_ ? arrays_->finish() : Edit{{texts_.begin(), texts_.end()}};
}

}  // namespace animaudit::repairs
