#include "oracles/formats/landmarks/json_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "oracles/asset/field_table.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/motion/keypoints.hpp"

namespace animaudit::embedded {
std::string_view landmarks_fields();
}

namespace animaudit::landmarks {
namespace {

using io::Field;
using Keys = std::initializer_list<const char*>;

constexpr std::array<std::pair<std::string_view, std::size_t>, 6> own_layouts{
    {{"coco17", 17}, {"wholebody133", 133}, {"mediapipe33", 33}, {"halpe26", 26}, {"coco18", 18}, {"body25", 25}}};

const FieldTable& field_table() {
  static const FieldTable table(embedded::landmarks_fields());
  return table;
}

/// The first of the keys that an object has.
std::optional<Field> first_of(const Field& object, Keys keys) {
  for (const char* key : keys)
    if (object.json().is_object() && object.json().contains(key)) return object[key];
  return std::nullopt;
}

double number_at(const Json& object, Keys keys, double otherwise = unseen) {
  for (const char* key : keys)
    if (const auto found = object.find(key); found != object.end() && found->is_number()) return found->get<double>();
  return otherwise;
}

bool is_point_object(const Json& json) { return json.is_object() && json.contains("x") && !json["x"].is_array(); }

bool is_point(const Json& json) {
  return is_point_object(json) || (json.is_array() && !json.empty() && json.size() <= 5 && json.front().is_primitive());
}

/// A list or an object of points, as against one of people or frames.
bool holds_points(const Json& json) {
  if (json.is_primitive()) return false;
  if (json.is_object()) return std::count_if(json.begin(), json.end(), is_point) > 4;
  const auto first = std::find_if(json.begin(), json.end(), [](const Json& item) { return !item.empty(); });
  return first != json.end() && is_point(*first);
}

bool holds_numbers(const Json& json) { return json.is_array() && !json.empty() && json.front().is_primitive(); }

std::optional<Field> points_in(const Field& person) {
  return first_of(person, {"keypoints", "pose_keypoints_2d", "pose_keypoints", "body_parts", "joints", "pose_landmarks",
                           "poseLandmarks", "landmarks", "landmark", "pose"});
}

class PeopleReader {
 public:
  explicit PeopleReader(Detections& detections) : detections_(detections) {}

  /// Reads the people of one frame, and keeps all else that it holds.
  std::vector<Person> read_record(const Field& record) {
    std::vector<Person> people;
    taken_.clear();
    add_people(record, people);
    keep_rest("record", "", record.json());
    return people;
  }

  /// For what surrounds the list of frames.
  void read_surroundings(const Field& root, const Field& frames) {
    taken_ = {&frames.json()};
    keep_rest("file", "", root.json());
  }

 private:
  void keep_rest(std::string_view owner, const std::string& name, const Json& json) {
    if (taken_.contains(&json)) return;
    if (json.is_primitive()) return detections_.others.add_json(name.empty() ? "the frames" : name, json);
    for (auto item = json.begin(); item != json.end(); ++item)
      if (json.is_array() || !field_table().accounts_for(owner, item.key()))
        keep_rest(owner, json.is_array() ? name : member_place(name, item.key()), *item);
  }

  std::vector<double> take_numbers(const Field& field) {
    taken_.insert(&field.json());
    return field.numbers(true);
  }

  /// Looks through whatever the script wrapped around its people.
  void add_people(const Field& field, std::vector<Person>& people) {
    const Json& json = field.json();
    if (json.empty() || json.is_primitive()) return;
    if (const auto list = first_of(field, {"instances", "persons", "people", "bodies", "poses", "detections"})) {
      add_people(*list, people);
    } else if (const auto points = points_in(field)) {
      add_described_person(field, *points, people);
    } else if (holds_points(json)) {
      people.push_back(read_points(field));
    } else if (holds_numbers(json)) {
      people.push_back(read_row(field, take_numbers(field)));
    } else if (json.is_array()) {
      for (const Field& item : field.items()) add_people(item, people);
    } else if (json.contains("x") && json.contains("y")) {
      people.push_back(read_columns(field));
    }
  }

  void add_described_person(const Field& person, const Field& points, std::vector<Person>& people) {
    const auto scores = first_of(person, {"keypoint_scores", "scores"});
    if (scores && holds_points(points.json()) && points.json().is_array() && points.json().front().size() == 3)
      throw not_a_take("its points are 3D; save the 2D keypoints that they were lifted from");
    const std::size_t first = people.size();
    if (const auto face = first_of(person, {"face_keypoints_2d"}); face && holds_numbers(points.json())) {
      people.push_back(read_body_and_face(points, *face));
    } else {
      add_people(points, people);
    }
    for (std::size_t i = first; scores && i < people.size(); ++i) {
      const bool is_nested = !holds_numbers(scores->json()) && scores->json().is_array();
      if (is_nested && i - first >= scores->json().size()) scores->fail("must hold a list for each person");
      const Field own = is_nested ? scores->item(i - first) : *scores;
      const std::vector<double> values = take_numbers(own);
      if (values.size() != people[i].size()) own.fail(fmt::format("must hold {} scores", people[i].size()));
      // A point with no position stays lost, whatever its score.
      for (std::size_t at = 0; at < values.size(); ++at)
        if (Keypoint& point = people[i][at]; point != Keypoint{}) point = keypoint_of(point.x, point.y, values[at]);
    }
  }

  /// OpenPose keeps its 70 face points apart, and leaves them out in some frames.
  Person read_body_and_face(const Field& body, const Field& face) {
    constexpr std::size_t face_values = 210;
    std::vector<double> row = take_numbers(body);
    const std::size_t whole = row.size() + face_values;
    const bool has_face = face.json().size() == face_values;
    if (detections_.names.empty() ? has_face && !names_by_count(whole / 3).empty()
                                  : 3 * detections_.names.size() == whole) {
      if (has_face)
        for (const double value : take_numbers(face)) row.push_back(value);
      row.resize(whole);
    }
    return read_row(body, row);
  }

  Person read_row(const Field& field, const std::vector<double>& row) {
    Person person = person_in_row(row, detections_);
    if (person.empty() && detections_.names.empty())
      throw not_a_take(fmt::format("a person has {} numbers, which fits no pose model", row.size()));
    if (person.empty())
      field.fail(fmt::format("has {} numbers, which is not the {} points of the frames before", row.size(),
                             detections_.names.size()));
    return person;
  }

  /// YOLO has a list for each of x, y and the confidence.
  Person read_columns(const Field& field) {
    const std::vector<double> x = take_numbers(field["x"]);
    const std::vector<double> y = take_numbers(field["y"]);
    const auto visible = first_of(field, {"visible", "visibility"});
    const std::vector<double> confidence = visible ? take_numbers(*visible) : std::vector<double>(x.size(), 1);
    if (y.size() != x.size() || confidence.size() != x.size()) field.fail("has lists of different lengths");
    require_count(field, x.size());
    Person person;
    for (std::size_t i = 0; i < x.size(); ++i) person.push_back(keypoint_of(x[i], y[i], confidence[i]));
    return person;
  }

  Keypoint read_point(const Field& point) {
    const Json& json = point.json();
    if (json.empty()) return {};
    if (json.is_object()) {
      taken_.insert(&json);
      const auto confidence = first_of(point, {"visibility", "score", "confidence", "conf", "v"});
      for (const auto& member : json.items())
        if (!field_table().accounts_for("point", member.key()) && (!confidence || confidence->key() != member.key()))
          detections_.others.add_json(member.key() == "z" ? depth_name : "the " + member.key(), member.value());
      return keypoint_of(number_at(json, {"x"}), number_at(json, {"y"}),
                         number_at(json, {"visibility", "score", "confidence", "conf", "v"}, 1));
    }
    const std::vector<double> values = take_numbers(point);
    if (values.size() < 2) point.fail("must be [x, y, confidence]");
    detections_.may_have_depth |= values.size() == 3;
    if (values.size() > 3) detections_.others.add(depth_name, values[2]);
    for (std::size_t i = 4; i < values.size(); ++i) detections_.others.add("the presence", values[i]);
    // MediaPipe has a depth before its visibility.
    return keypoint_of(values[0], values[1], values.size() == 2 ? 1 : values[values.size() == 3 ? 2 : 3]);
  }

  static std::string name_in(const Field& list, const Field& point) {
    if (list.json().is_object()) return point.key();
    const auto name = first_of(point, {"name", "part", "landmark", "label"});
    return name && name->json().is_string() ? name->json().get<std::string>() : "";
  }

  Person read_points(const Field& list) {
    std::vector<Field> points = list.items();
    if (list.json().is_object()) std::erase_if(points, [](const Field& point) { return !is_point(point.json()); });
    if (detections_.names.empty()) learn_names(list, points);
    if (by_name_.empty()) require_count(list, points.size());
    Person person(detections_.names.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (by_name_.empty()) {
        person[i] = read_point(points[i]);
      } else if (const auto found = by_name_.find(name_in(list, points[i])); found != by_name_.end()) {
        person[found->second] = read_point(points[i]);
      }
    }
    return person;
  }

  /// Names that we do not know, as in another language, leave the points to be told by their count.
  void learn_names(const Field& list, const std::vector<Field>& points) {
    std::vector<std::string> names;
    names.reserve(points.size());
    for (const Field& point : points) names.push_back(name_in(list, point));
    if (std::none_of(names.begin(), names.end(), [](const std::string& name) { return part_named(name); })) return;
    // A script that saves only the sure points may have left some out of its first frame.
    for (std::size_t part = 0; part <= right_ankle; ++part)
      if (std::none_of(names.begin(), names.end(), [&](const std::string& name) { return part_named(name) == part; }))
        names.push_back(respelt(name_of(static_cast<Part>(part)), names.front()));
    for (std::size_t i = 0; i < names.size(); ++i) by_name_.emplace(names[i], i);
    detections_.names = std::move(names);
  }

  /// "left wrist" as left_wrist, or as LEFT_WRIST if the example is in capitals.
  static std::string respelt(std::string_view name, const std::string& example) {
    const bool is_upper = example != text::to_lower(example);
    std::string spelt;
    for (const char c : name) spelt += c == ' ' ? '_' : is_upper ? static_cast<char>(c - 'a' + 'A') : c;
    return spelt;
  }

  void require_count(const Field& field, std::size_t count) {
    if (detections_.names.empty()) {
      detections_.names = names_by_count(count);
      detections_.is_order_assumed = true;
      if (detections_.names.empty())
        throw not_a_take(fmt::format("a person has {} points, which fits no pose model", count));
    }
    if (count != detections_.names.size())
      field.fail(fmt::format("has {} points, and must have {}", count, detections_.names.size()));
  }

  Detections& detections_;
  std::map<std::string, std::size_t> by_name_;
  std::unordered_set<const Json*> taken_;  ///< the values of this frame that became points
};

std::optional<std::uint64_t> number_of_record(const Field& record) {
  const auto number = first_of(record, {"frame_id", "frame", "frame_index", "frame_idx", "frame_number", "image_id"});
  if (number && number->json().is_number_unsigned()) return number->json().get<std::size_t>();
  if (number && number->json().is_string()) return motion::frame_number(number->json().get<std::string>());
  return std::nullopt;
}

double seconds_of_record(const Json& record) {
  const double milliseconds = number_at(record, {"timestamp_ms", "time_ms", "t_ms"});
  return number_at(record, {"time_seconds", "time_sec", "timestamp", "time", "t"}, milliseconds / 1000);
}

/// The rate and the image size, beside the frames or in an object of their own.
void read_video_facts(const Json& root, Detections& detections) {
  if (const double fps = number_at(root, {"fps", "frame_rate"}); is_frame_rate(fps)) detections.fps = fps;
  const ImageSize size{number_at(root, {"width", "frame_width", "image_width"}),
                       number_at(root, {"height", "frame_height", "image_height"})};
  if (size[0] > 0 && size[1] > 0) detections.image_size = size;
  for (const char* key : {"meta", "metadata", "video", "video_info"})
    if (root.contains(key) && root[key].is_object()) read_video_facts(root[key], detections);
}

void read_own_header(const Field& root, Detections& detections) {
  detections.fps = root["fps"].positive();
  std::vector<std::string> choices;
  choices.reserve(own_layouts.size());
  for (const auto& [name, points] : own_layouts) choices.emplace_back(name);
  detections.layout = root["layout"].one_of(choices);
  for (const auto& [name, points] : own_layouts)
    if (name == detections.layout) detections.names = names_by_count(points);
  if (const auto size = root.find("normalized_to")) {
    detections.image_size = size->tuple<2>();
    detections.is_normalised = true;
  }
}

/// MMPose's demo names its points, and the same count can be another model's.
void read_mmpose_names(const Field& root, Detections& detections) {
  const auto meta = first_of(root, {"meta_info"});
  const auto names = meta ? first_of(*meta, {"keypoint_id2name"}) : std::nullopt;
  if (!names) return;
  for (const Field& name : names->items()) detections.names.push_back(name.text());
  // The usual model of that count also knows which of the face's numbered points are the brows and the lips.
  const std::vector<std::string> usual = names_by_count(detections.names.size());
  const auto wrist = std::find(usual.begin(), usual.end(), name_of(left_wrist));
  if (wrist != usual.end() &&
      part_named(detections.names[static_cast<std::size_t>(wrist - usual.begin())]) == left_wrist)
    detections.names = usual;
}

std::string layout_of_record(const Json& record) {
  if (record.contains("instances")) return "MMPose";
  if (record.contains("image_id") || record.contains("bodies")) return "AlphaPose";
  return record.contains("people") ? "OpenPose JSON" : "JSON";
}

}  // namespace

Likeness json_likeness(std::string_view head) {
  std::string plain = unicode::to_plain_utf8(std::string(head));
  std::erase_if(plain, text::is_space);
  const auto has = [&](std::string_view part) { return plain.find(part) != std::string::npos; };
  if (!plain.starts_with('{') && !plain.starts_with('[')) return Likeness::none;
  const bool is_ours = has(R"("frames":[)") && std::any_of(own_layouts.begin(), own_layouts.end(), [&](auto layout) {
                         return has(fmt::format(R"("layout":"{}")", layout.first));
                       });
  const bool is_mmpose = has(R"("frame_id":)") && has(R"("instances":[{"keypoints":[[)");
  const bool is_alphapose = plain.starts_with(R"([{"image_id":")") && has(R"("keypoints":[)");
  if (is_ours || is_mmpose || is_alphapose) return Likeness::certain;
  const std::string lower = text::to_lower(plain);
  for (const char* sign : {"keypoint", "landmark", R"("visibility":0)", R"("frames":[[)", R"("persons":[)", "shoulder",
                           R"("instances":[)", R"("bodies":[)"})
    if (lower.find(sign) != std::string::npos) return Likeness::possible;
  return plain.starts_with("[[[") ? Likeness::possible : Likeness::none;
}

std::string with_null_for_nan(std::string bytes) {
  const std::string text = unicode::decode_text(std::move(bytes));
  std::string mended;
  mended.reserve(text.size());
  std::size_t from = 0;
  for (std::size_t at = 0; (at = text.find("NaN", from)) != std::string::npos; from = at + 3)
    mended.append(text, from, at - from).append("null");
  return mended.append(text, from);
}

std::vector<Person> read_json_frame(const Field& root, Detections& detections) {
  return PeopleReader(detections).read_record(root);
}

Detections read_json(const Field& root) {
  Detections detections;
  const Json& json = root.json();
  const bool is_ours = json.contains("frames") && json.contains("layout");
  if (is_ours) {
    read_own_header(root, detections);
  } else if (json.is_object()) {
    read_video_facts(json, detections);
    read_mmpose_names(root, detections);
  }
  const Field list =
      first_of(root, {"frames", "instance_info", "data", "results", "landmarks", "keypoints", "poses"}).value_or(root);
  const bool is_by_name = list.json().is_object() && !list.json().empty() && !holds_points(list.json()) &&
                          motion::frame_number(list.json().begin().key());
  // What is no list of frames is one frame: a person's points, YOLO's list of boxes, or MMPose's of people.
  const Json& first = list.json().is_array() && !list.json().empty() ? list.json().front() : list.json();
  const bool is_one_frame =
      !is_ours && !is_by_name &&
      (!list.json().is_array() || holds_points(list.json()) || (first.contains("box") && first.contains("class")) ||
       (list.key() == "instance_info" && first.contains("keypoints")));

  PeopleReader reader(detections);
  for (const Field& item : is_one_frame ? std::vector{list} : list.items()) {
    Record& record = detections.records.emplace_back();
    record.number = is_by_name ? motion::frame_number(item.key()) : number_of_record(item);
    record.seconds = seconds_of_record(item.json());
    record.people = reader.read_record(item);
    if (detections.layout.empty()) detections.layout = layout_of_record(item.json());
  }
  reader.read_surroundings(root, list);
  if (detections.names.empty()) throw not_a_take("it holds no landmarks in a layout that animaudit knows");
  detections.may_have_depth &= !is_ours;
  // AlphaPose lists the images as their names sort, and the numbers in those are not padded.
  if (is_by_name || detections.layout == "AlphaPose")
    std::stable_sort(detections.records.begin(), detections.records.end(),
                     [](const Record& a, const Record& b) { return a.number < b.number; });
  return detections;
}

}  // namespace animaudit::landmarks
