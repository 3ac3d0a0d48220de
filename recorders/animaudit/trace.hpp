#pragma once

// Writes a *.trace.jsonl for animaudit. It needs only the standard library of C++14.
// Lengths are metres, times seconds and angles degrees, with Y up.

#include <array>
#include <cmath>
#include <locale>
#include <map>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

namespace animaudit_trace {

using Point = std::array<double, 3>;

struct Capsule {
  std::string name;
  std::string from;
  std::string to;
  double radius = 0;
};

/// A fade-in that says more than its time.
struct Fade {
  double seconds = 0;
  std::string easing{};  ///< "linear", "smoothstep", "smootherstep", "sine", "ease-in" or "ease-out"
  bool is_inertialised = false;
  double share = 0;  ///< if over 0, it lasts this share of a clip that is `seconds` long
};

struct Header {
  double rate = 60;
  std::vector<std::string> joints;  ///< the rendered root first
  std::vector<int> parents;
  std::string policy = "procedural-loco";  ///< or "root-motion" or "hybrid"
  std::map<std::string, std::string> owners{};
  std::map<std::string, double> fades{};
  std::vector<Capsule> capsules{};
  double overlap_tolerance = -1;  ///< none if negative
  std::map<std::string, Fade> shaped_fades{};
  std::string actor{};
};

struct Displacement {
  std::string owner;
  Point delta{};
};

struct Layer {
  std::string name;
  std::string kind = "blend";  ///< or "additive", "overlay", "corrective" or "foot-lock"
  double weight = 1;
  std::string clip{};
  std::vector<std::string> mask{};
  std::string space{};
  bool turns_facing = false;
  std::map<std::string, std::string> cache{};  ///< "actor", "rig", "body" and "clip"
};

/// Gameplay as it stands at the end of a presented frame, and what was shown.
struct Frame {
  double time = 0;
  std::string state;
  Point position{};
  double facing = 0;
  std::vector<Displacement> displacement{};
  std::vector<Layer> layers{};
  std::vector<Point> pose{};  ///< in the world; empty when rendering is off
  std::vector<std::string> hits{};
  std::vector<std::string> cancels{};
  std::vector<double> collider{};
  std::string rig{};
  std::string body{};
};

class Recorder {
 public:
  /// `out` outlives the recorder. Its state tells whether the lines were written.
  Recorder(std::ostream& out, const Header& header) : out_(out) {
    line_.imbue(std::locale::classic());
    line_.precision(9);
    line_ << "{\"trace\":1";
    field("rate", header.rate);
    field("joints", header.joints);
    field("parents", header.parents);
    field("policy", header.policy);
    field("owners", header.owners);
    std::map<std::string, Fade> fades = header.shaped_fades;
    for (const auto& plain : header.fades) fades.emplace(plain.first, Fade{plain.second});
    field("fades", fades);
    unless_empty("actor", header.actor);
    unless_empty("capsules", header.capsules);
    if (header.overlap_tolerance >= 0) field("overlap_tolerance", header.overlap_tolerance);
    end_line();
  }

  void record(const Frame& frame) {
    open("t", frame.time);
    field("state", frame.state);
    field("position", frame.position);
    field("facing", frame.facing);
    unless_empty("collider", frame.collider);
    field("hits", frame.hits);
    field("cancels", frame.cancels);
    field("displacement", frame.displacement);
    field("layers", frame.layers);
    unless_empty("rig", frame.rig);
    unless_empty("body", frame.body);
    unless_empty("pose", frame.pose);
    end_line();
  }

 private:
  void end_line() {
    out_ << line_.str() << "}\n";
    line_.str("");
  }

  template <class Value>
  void open(const char* key, const Value& value) {
    line_ << "{\"" << key << "\":";
    write(value);
  }
  template <class Value>
  void field(const char* key, const Value& value) {
    line_ << ",\"" << key << "\":";
    write(value);
  }
  template <class Value>
  void unless_empty(const char* key, const Value& value) {
    if (!value.empty()) field(key, value);
  }

  void write(double number) { std::isfinite(number) ? line_ << std::round(number * 1e6) / 1e6 + 0.0 : line_ << "null"; }
  void write(const std::string& text) {
    line_ << '"';
    for (const char c : text) {
      if (c == '"' || c == '\\') line_ << '\\';
      const auto code = static_cast<unsigned char>(c);
      code < 0x20 ? line_ << "\\u00" << code / 16 << "0123456789abcdef"[code % 16] : line_ << c;
    }
    line_ << '"';
  }
  void write(const Point& point) { write(std::vector<double>(point.begin(), point.end())); }
  void write(const Capsule& capsule) {
    open("name", capsule.name);
    field("from", capsule.from);
    field("to", capsule.to);
    field("radius", capsule.radius);
    line_ << '}';
  }
  void write(const Fade& fade) {
    if (fade.easing.empty() && !fade.is_inertialised && fade.share <= 0) return write(fade.seconds);
    open(fade.share > 0 ? "clip_seconds" : "seconds", fade.seconds);
    if (fade.share > 0) field("share", fade.share);
    unless_empty("easing", fade.easing);
    line_ << (fade.is_inertialised ? R"(,"mode":"inertialise"})" : "}");
  }
  void write(const Displacement& displacement) {
    open("owner", displacement.owner);
    field("delta", displacement.delta);
    line_ << '}';
  }
  void write(const Layer& layer) {
    open("name", layer.name);
    field("kind", layer.kind);
    field("weight", layer.weight);
    unless_empty("clip", layer.clip);
    unless_empty("mask", layer.mask);
    unless_empty("space", layer.space);
    unless_empty("cache", layer.cache);
    line_ << (layer.turns_facing ? ",\"turns_facing\":true}" : "}");
  }
  template <class Item>
  void write(const std::vector<Item>& items) {
    line_ << '[';
    for (const Item& item : items) {
      if (&item != items.data()) line_ << ',';
      write(item);
    }
    line_ << ']';
  }
  template <class Value>
  void write(const std::map<std::string, Value>& members) {
    line_ << '{';
    for (const auto& member : members) {
      if (&member != &*members.begin()) line_ << ',';
      write(member.first);
      line_ << ':';
      write(member.second);
    }
    line_ << '}';
  }

  std::ostream& out_;
  std::ostringstream line_;
};

}  // namespace animaudit_trace
