#include "oracles/formats/fbx/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::fbx {
namespace {

constexpr std::size_t first_version_with_ids = 7000;

const Record* properties_in(const Record& record) {
  return record["Properties70"] ? &record["Properties70"] : record["Properties60"] ? &record["Properties60"] : nullptr;
}

std::pair<std::int64_t, std::string_view> key_of(const Value& value) { return {value.whole, value.bytes}; }

double rate_of_mode(const Properties& settings, const Record& root) {
  constexpr std::array<double, 18> rates{30,    120, 100, 60,   50,     48, 30, 30, 29.97,
                                         29.97, 25,  24,  1000, 23.976, 0,  96, 72, 59.94};
  constexpr double usual = 24;
  const double mode = settings.number("TimeMode", -1);
  double rate = mode >= 0 && mode < rates.size()
                    ? rates[static_cast<std::size_t>(mode)]
                    : io::parse_number(root["Version5"]["Settings"]["FrameRate"].text()).value_or(usual);
  if (rate == 0) rate = settings.number("CustomFrameRate", usual);
  constexpr double fastest = 1e5;
  return rate >= 1 && rate <= fastest ? rate : usual;
}

Vec3 axis_of(const Properties& settings, const std::string& name, double usual) {
  const double axis = settings.number(name, usual);
  Vec3 direction;
  direction[static_cast<std::size_t>(axis >= 0 && axis <= 2 ? axis : usual)] =
      settings.number(name + "Sign", 1) < 0 ? -1 : 1;
  return direction;
}

}  // namespace

std::span<const Value> Properties::find(std::string_view name) const {
  for (const Record* list : {own, usual}) {
    if (list == nullptr) continue;
    for (const Record& property : list->children) {
      if (property.values.empty() || property.values.front().bytes != name) continue;
      // Version 7 has a label between the type and the flags.
      const std::size_t first = property.name == "P" ? 4 : 3;
      if (property.values.size() > first) return std::span(property.values).subspan(first);
    }
  }
  return {};
}

double Properties::number(std::string_view name, double fallback) const {
  const std::span<const Value> values = find(name);
  return values.empty() || values.front().kind > Value::Kind::real ? fallback : values.front().real;
}

Vec3 Properties::vector(std::string_view name, Vec3 fallback) const {
  const std::span<const Value> values = find(name);
  for (std::size_t axis = 0; axis < std::min<std::size_t>(values.size(), 3); ++axis) fallback[axis] = values[axis].real;
  return fallback;
}

std::vector<const Object*> Object::sources(std::string_view kind, std::string_view of_subclass) const {
  std::vector<const Object*> found;
  for (const Connection& connection : connections)
    if (connection.source->record->name == kind && (of_subclass.empty() || connection.source->subclass == of_subclass))
      found.push_back(connection.source);
  return found;
}

Document::Document(std::string_view bytes, const io::Limits& limits)
    : file(bytes.starts_with(binary_mark) ? read_binary(bytes, limits) : read_ascii(bytes, limits)), bytes_(bytes) {
  constexpr std::size_t oldest_version = 6000;
  constexpr double free_numbers = 4e6;
  file.budget = std::min(free_numbers + static_cast<double>(limits.inflation * bytes.size()) / sizeof(float),
                         static_cast<double>(limits.file_bytes) / sizeof(float));
  if (file.version > 0 && file.version < oldest_version)
    throw io::ReadError(
        io::Fault::unsupported,
        fmt::format("was not checked: it is FBX {}, and 6100 and 7.x are read; export it again", file.version));
  if (!file.root["Objects"] || file.version == 0)
    throw SyntaxError("it has no version or no Objects, so it is no whole FBX file");
  read_objects();
  read_settings();
}

bool Document::is_version_6() const { return file.version < first_version_with_ids; }

std::vector<const Object*> Document::all(std::string_view kind) const {
  std::vector<const Object*> found;
  for (const Object& object : objects_)
    if (object.record->name == kind) found.push_back(&object);
  return found;
}

const Object* Document::find(const Value& key) const {
  const auto found = by_key_.find(key_of(key));
  return found != by_key_.end() ? found->second : nullptr;
}

std::string Document::plain_name(std::string_view written) const {
  if (file.is_binary) return std::string(written.substr(0, written.find(std::string_view("\0\1", 2))));
  const std::size_t mark = written.find("::");
  std::string name(mark == std::string_view::npos ? written : written.substr(mark + 2));
  for (const auto& [escape, sign] : {std::pair<std::string_view, char>("&quot;", '"'), {"&cr;", '\r'}, {"&lf;", '\n'}})
    for (std::size_t at = 0; (at = name.find(escape, at)) != std::string::npos;)
      name.replace(at, escape.size(), 1, sign);
  return name;
}

void Document::read_objects() {
  std::map<std::string_view, const Record*> templates;
  for (const Record& type : file.root["Definitions"].children)
    templates.emplace(type.text(), properties_in(type["PropertyTemplate"]));
  const std::size_t name_position = is_version_6() ? 0 : 1;
  for (const Record& record : file.root["Objects"].children) {
    if (record.values.empty()) continue;
    Object& object = objects_.emplace_back(Object{&record,
                                                  plain_name(record.text(name_position)),
                                                  record.text(name_position + 1),
                                                  {properties_in(record), templates[record.name]}});
    by_key_.emplace(key_of(record.values.front()), &object);
  }
  for (const Record& connection : file.root["Connections"].children) {
    if (connection.values.size() < 3 || (connection.text() != "OO" && connection.text() != "OP")) continue;
    const Object* source = find(connection.values[1]);
    const auto target = by_key_.find(key_of(connection.values[2]));
    if (source != nullptr && target != by_key_.end())
      target->second->connections.push_back({source, connection.text() == "OP" ? connection.text(3) : ""});
  }
}

void Document::read_settings() {
  const Properties settings{properties_in(file.root["GlobalSettings"] ? file.root["GlobalSettings"]
                                                                      : file.root["Objects"]["GlobalSettings"])};
  frame_rate = rate_of_mode(settings, file.root);
  constexpr double centimetre = 0.01;
  constexpr double widest_factor = 1e9;
  const double factor = settings.number("UnitScaleFactor", 1);
  metres_per_unit = centimetre * (factor > 1 / widest_factor && factor < widest_factor ? factor : 1);
  up = axis_of(settings, "UpAxis", 1);
  ahead = axis_of(settings, "FrontAxis", 2);
  if (dot(up, ahead) != 0) ahead = {up.z, up.x, up.y};

  const Record& header = file.root["FBXHeaderExtension"];
  constexpr double first_header_with_ticks = 1004;
  constexpr double old_definition = 127;
  constexpr double old_ticks = 46'186'158'000;
  constexpr double new_ticks = 141'120'000;
  const bool is_redefined = header["FBXHeaderVersion"].number() >= first_header_with_ticks &&
                            header["OtherFlags"]["TCDefinition"].number(0, old_definition) != old_definition;
  ticks_per_second = is_redefined ? new_ticks : old_ticks;
}

}  // namespace animaudit::fbx
