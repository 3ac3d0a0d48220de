// Reads the markers of a C3D file. Its analog channels and other parameters are only compared.

#include <fmt/core.h>

#include <bit>
#include <map>
#include <set>

#include "oracles/formats/tensor/markers.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::tensor {
namespace {

constexpr std::size_t c3d_block = 512;

class C3dReader {
 public:
  explicit C3dReader(std::string_view bytes) : bytes_(bytes) {}

  Markers read() && {
    constexpr std::size_t signature = 0x50;
    if (byte(1) != signature || byte(0) == 0) throw SyntaxError("it does not begin as a C3D file does");
    const std::size_t parameters = (byte(0) - 1) * c3d_block;
    processor_ = static_cast<Processor>(byte(parameters + 3));
    if (processor_ != Processor::intel && processor_ != Processor::dec && processor_ != Processor::mips)
      throw SyntaxError("it names no processor that C3D knows");
    read_parameters(parameters + 4);

    // The header's fields, by their byte.
    enum Field : std::uint8_t {
      points = 2,
      analogs = 4,
      first_frame = 6,
      last_frame = 8,
      scale = 12,
      data_block = 16,
      rate = 20
    };
    std::vector<std::string> points_named = texts_of("labels");
    points_named.resize(word(points));
    const std::set<std::string> outputs = model_outputs();
    Markers markers{.fps = real(rate)};
    std::vector<bool> is_output;
    for (std::string& name : points_named) {
      if (name.empty()) name = fmt::format("marker{}", is_output.size());
      is_output.push_back(outputs.contains(name));
      (is_output.back() ? markers.outputs : markers.names).push_back(name);
    }
    const std::size_t size = real(scale) < 0 ? 4 : 2;
    const std::size_t frame_size = (4 * word(points) + word(analogs)) * size;
    add_parameters(markers);
    markers.settings.add("the first frame", word(first_frame));
    if (frame_size == 0 || (points_named.empty() && word(data_block) == 0)) return markers;
    if (word(data_block) == 0) throw SyntaxError("its header does not say where the frames begin");
    const std::size_t start = (word(data_block) - 1) * c3d_block;
    const std::size_t there = (bytes_.size() - std::min(start, bytes_.size())) / frame_size;
    constexpr std::size_t most_in_header = 0xFFFF;
    const std::size_t frames = word(last_frame) == most_in_header
                                   ? there
                                   : word(last_frame) + 1 - std::min(word(first_frame), word(last_frame) + 1);
    if (frames > there) throw SyntaxError(fmt::format("it is cut short: it has {} of its {} frames", there, frames));
    const auto value = [&](std::size_t at) {
      return size == 4 ? real(at) : static_cast<std::int16_t>(word(at)) * real(scale);
    };
    for (std::size_t frame = 0; frame < frames; ++frame) {
      for (std::size_t marker = 0; marker < points_named.size(); ++marker) {
        const std::size_t at = start + frame * frame_size + 4 * size * marker;
        const bool is_seen = value(at + 3 * size) >= 0;
        const motion::Vec3 point =
            is_seen ? motion::Vec3{value(at), value(at + size), value(at + 2 * size)} : motion::Vec3{NAN, NAN, NAN};
        if (!is_output[marker]) markers.points.push_back(point);
        for (std::size_t axis = 0; is_output[marker] && axis < 3; ++axis)
          markers.others.add("the model's " + text::quoted(points_named[marker]), point[axis]);
      }
      for (std::size_t at = 4 * size * points_named.size(); at < frame_size; at += size) {
        const std::size_t sample = start + frame * frame_size + at;
        markers.others.add("the analog channels", size == 4 ? real(sample) : static_cast<std::int16_t>(word(sample)));
      }
    }
    return markers;
  }

 private:
  enum class Processor : std::uint8_t { intel = 84, dec, mips };

  std::size_t byte(std::size_t at) const {
    if (at >= bytes_.size()) throw SyntaxError("it is cut short");
    return static_cast<unsigned char>(bytes_[at]);
  }
  std::size_t word(std::size_t at) const {
    return processor_ == Processor::mips ? byte(at) << 8U | byte(at + 1) : byte(at + 1) << 8U | byte(at);
  }
  /// DEC's floats are IEEE's with the halves exchanged and four times the value.
  double real(std::size_t at) const {
    const std::size_t bits =
        processor_ == Processor::intel ? word(at + 2) << 16U | word(at) : word(at) << 16U | word(at + 2);
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits)) / (processor_ == Processor::dec ? 4.0 : 1.0);
  }

  /// Each record is a name, and the distance to the next. A group has the negative of its parameters' number.
  void read_parameters(std::size_t at) {
    constexpr std::size_t values = 256;
    while (at + 2 < bytes_.size() && byte(at) != 0) {
      const std::size_t length = std::min(byte(at), values - byte(at));
      const std::size_t body = at + 2 + length;
      if (body + 2 > bytes_.size()) return;
      const std::string name = text::to_lower(bytes_.substr(at + 2, length));
      if (byte(at + 1) >= values / 2 && name == "point") point_group_ = values - byte(at + 1);
      if (byte(at + 1) >= values / 2) groups_[values - byte(at + 1)] = name;
      parameters_.emplace(std::pair(byte(at + 1), name), body + 2);
      if (word(body) == 0) return;
      at = body + word(body);
    }
  }

  /// The values of one parameter: its text, or else its numbers.
  Json values_at(std::size_t at) const {
    constexpr std::size_t text_type = 255;
    if (at + 2 > bytes_.size()) return {};
    const std::size_t size = byte(at) == text_type ? 1 : byte(at);
    const std::size_t first = at + 2 + byte(at + 1);
    std::size_t count = 1;
    for (std::size_t i = at + 2; i < std::min(first, bytes_.size()); ++i)
      count = std::min(count * byte(i), bytes_.size());
    if (first + count * size > bytes_.size() || size == 0) return {};
    if (byte(at) == text_type) return text::trim(bytes_.substr(first, count));
    Json numbers = Json::array();
    for (std::size_t i = first; i < first + count * size; i += size)
      numbers.push_back(size == 4   ? real(i)
                        : size == 2 ? static_cast<std::int16_t>(word(i))
                                    : static_cast<double>(byte(i)));
    return numbers;
  }

  void add_parameters(Markers& markers) const {
    // These are compared through the markers, or say how the file is laid out and who wrote it.
    static const std::set<std::string> accounted_for{"used", "frames", "long_frames", "scale", "rate", "data_start"};
    for (const auto& [key, at] : parameters_) {
      const auto group = groups_.find(key.first);
      if (group == groups_.end() || group->second == "manufacturer") continue;
      const std::string& name = key.second;
      const bool is_point = group->second == "point";
      const Json values = values_at(at);
      if (is_point && name == "units" && values.is_string()) {
        markers.settings.add("the unit", text::to_lower(values.get<std::string>()));
      } else if (!(is_point && (accounted_for.contains(name) || name.starts_with("labels"))) && !values.empty() &&
                 values != Json("")) {
        markers.settings.add(fmt::format("the parameters of {}: {}", group->second, name), values);
      }
    }
  }

  /// A list of the group POINT. Past 255 entries it goes on under its name with a 2, a 3 and so on.
  std::vector<std::string> texts_of(const std::string& key) const {
    std::vector<std::string> names;
    for (std::size_t part = 1;; ++part) {
      const auto found = parameters_.find({point_group_, part == 1 ? key : key + std::to_string(part)});
      if (found == parameters_.end() || byte(found->second + 1) != 2) break;
      const std::size_t width = byte(found->second + 2);
      const std::size_t first = found->second + 4;
      for (std::size_t i = 0; i < byte(found->second + 3) && first + (i + 1) * width <= bytes_.size(); ++i) {
        const std::string_view label = bytes_.substr(first + i * width, width);
        names.emplace_back(text::trim(label.substr(0, label.find('\0'))));
      }
    }
    return names;
  }

  /// A model such as Plug-in Gait stores its results as points, and lists them.
  std::set<std::string> model_outputs() const {
    std::set<std::string> all;
    for (const char* key : {"angles", "forces", "moments", "powers", "scalars", "reactions"})
      for (std::string& name : texts_of(key)) all.insert(std::move(name));
    return all;
  }

  std::string_view bytes_;
  Processor processor_ = Processor::intel;
  std::size_t point_group_ = 0;
  std::map<std::size_t, std::string> groups_;                              ///< by the number of their parameters
  std::map<std::pair<std::size_t, std::string>, std::size_t> parameters_;  ///< where each one's type and sizes begin
};

}  // namespace

Markers read_c3d(std::string_view bytes) { return C3dReader(bytes).read(); }

}  // namespace animaudit::tensor
