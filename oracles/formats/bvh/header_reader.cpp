#include "oracles/formats/bvh/header_reader.hpp"

#include <fmt/core.h>

#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::bvh {
namespace {

class HeaderReader {
 public:
  HeaderReader(Tokens& tokens, const io::Limits& limits, Document& document)
      : tokens_(tokens), limits_(limits), document_(document), header_(document.header) {}

  void read() {
    find_hierarchy();
    read_joints();
    read_timing();
  }

 private:
  /// A joint whose closing brace is still to come.
  struct OpenJoint {
    std::size_t index;
    bool has_offset = false;
    bool has_channels = false;
  };

  void note(Quirk quirk) { document_.note(quirk, tokens_.line()); }
  [[noreturn]] void fail(const std::string& message) const { throw Malformed(message, tokens_.line()); }

  [[noreturn]] void fail_expecting(std::string_view what) {
    const std::string_view found = tokens_.peek();
    if (found.empty()) fail(fmt::format("the file ends where {} is expected", what));
    fail(fmt::format("{} is expected, found {}{}", what, text::quoted(found), unseen_cause(found)));
  }

  bool accept(std::string_view keyword) {
    if (!text::equal_ignoring_case(tokens_.peek(), keyword)) return false;
    if (tokens_.take() != keyword) note(Quirk::keyword_spelling);
    return true;
  }

  void expect(std::string_view keyword) {
    if (!accept(keyword)) fail_expecting(text::quoted(keyword));
  }

  double number(std::string_view what) {
    const std::string_view token = tokens_.take();
    const auto value = parse_value(token, tokens_.line(), document_);
    if (!value) refuse_value(token, what, tokens_.line());
    return *value;
  }

  std::uint64_t count(std::string_view what) {
    const double value = number(what);
    if (!(value >= 0) || value != std::floor(value))
      fail(fmt::format("{} must be a whole number, not {}", what, value));
    return static_cast<std::uint64_t>(std::min(value, 1e19));
  }

  motion::Vec3 offset() {
    motion::Vec3 value;
    for (std::size_t axis = 0; axis < 3; ++axis) value[axis] = number("a value of OFFSET");
    return value;
  }

  bool starts_joint() {
    return text::equal_ignoring_case(tokens_.peek(), "ROOT") || text::equal_ignoring_case(tokens_.peek(), "JOINT");
  }

  /// A title may mention the keyword too, so it counts only at the start of a line and just before a joint.
  void find_hierarchy() {
    std::optional<std::size_t> keyword_line;
    while (!tokens_.peek().empty()) {
      const std::size_t line = tokens_.line();
      if (accept("HIERARCHY")) {
        if (starts_joint()) return;
        if (!keyword_line) keyword_line = line;
        if (tokens_.line() != line) continue;
      }
      document_.note(Quirk::leading_text, line);
      tokens_.take_rest_of_line();
    }
    if (keyword_line) throw Malformed("no ROOT follows HIERARCHY", *keyword_line);
    throw Malformed("no line starts with HIERARCHY, so this is not a BVH file", 1);
  }

  void read_joints() {
    while (!open_.empty() || starts_joint()) {
      if (starts_joint()) {
        open_joint();
      } else if (accept("OFFSET")) {
        once(open_.back().has_offset, "OFFSET");
        joint().rest.translation = offset();
      } else if (accept("CHANNELS")) {
        once(open_.back().has_channels, "CHANNELS");
        read_channels();
      } else if (text::equal_ignoring_case(tokens_.peek().substr(0, 3), "end")) {
        read_end_site();
      } else if (accept("}")) {
        close_joint();
      } else if (tokens_.peek().empty() || text::equal_ignoring_case(tokens_.peek(), "MOTION")) {
        fail(fmt::format("a closing brace is missing: {} from line {} is never closed", text::quoted(joint().name),
                         joint().place.line));
      } else {
        fail_expecting("OFFSET, CHANNELS, JOINT, End Site or '}'");
      }
    }
  }

  motion::Joint& joint() { return header_.joints[open_.back().index]; }

  void once(bool& seen, std::string_view keyword) {
    if (seen) fail(fmt::format("{} has a second {}", text::quoted(joint().name), keyword));
    seen = true;
  }

  void open_joint() {
    const bool is_root = accept("ROOT");
    if (!is_root) expect("JOINT");
    if (is_root && !open_.empty())
      fail(fmt::format("a closing brace is missing: ROOT stands inside {}", text::quoted(joint().name)));
    if (!is_root && open_.empty() && !header_.joints.empty())
      fail("JOINT stands outside the ROOT: a brace above closes too much");
    if (!is_root && open_.empty()) note(Quirk::joint_as_root);
    if (is_root && !header_.joints.empty()) note(Quirk::several_roots);
    if (open_.size() >= limits_.depth)
      throw io::ReadError(io::Fault::limit, fmt::format("nests joints more than {} deep", limits_.depth),
                          tokens_.line());
    if (header_.joints.size() >= limits_.joints)
      throw io::ReadError(io::Fault::limit, fmt::format("has more than {} joints", limits_.joints), tokens_.line());

    motion::Joint added{.name = std::string(tokens_.take_name()), .place = {tokens_.line()}};
    if (added.name.empty() && tokens_.peek() != "{") added.name = tokens_.take_name();
    if (added.name.find_first_of(" \t") != std::string::npos) note(Quirk::spaced_name);
    if (!open_.empty()) added.parent = static_cast<int>(open_.back().index);
    open_.push_back({header_.joints.size()});
    header_.joints.push_back(std::move(added));
    header_.channels.emplace_back();
    expect("{");
  }

  void close_joint() {
    if (!open_.back().has_offset)
      throw Malformed(fmt::format("{} has no OFFSET", text::quoted(joint().name)), joint().place.line);
    if (!open_.back().has_channels) document_.note(Quirk::missing_channels, joint().place.line);
    open_.pop_back();
  }

  void read_channels() {
    const std::size_t line = tokens_.line();
    // Columns follow the order of declaration, which is the joints' order only while no child comes first.
    if (open_.back().index + 1 != header_.joints.size())
      fail(fmt::format("the CHANNELS of {} stand after one of its children", text::quoted(joint().name)));
    const std::uint64_t declared = count("the count of CHANNELS");
    std::vector<Channel>& channels = header_.channels[open_.back().index];
    constexpr std::size_t usual_most = 6;
    channels.reserve(usual_most);
    while (const auto channel = channel_named(tokens_.peek())) {
      if (tokens_.take() != name_of(*channel)) note(Quirk::keyword_spelling);
      if (channel->quantity == Quantity::scale) note(Quirk::scale_channels);
      joint().translates |= channel->quantity == Quantity::position;
      joint().scales |= channel->quantity == Quantity::scale;
      channels.push_back(*channel);
    }
    if (channels.size() == declared) return;
    if (channels.size() < declared && tokens_.line() == line && !tokens_.peek().empty())
      fail(fmt::format("{} is no channel: X, Y or Z with position, rotation or scale is expected",
                       text::quoted(tokens_.peek())));
    throw Malformed(fmt::format("CHANNELS declares {} and lists {}", declared, channels.size()), line);
  }

  void read_end_site() {
    const std::string_view spelling = tokens_.take_name();
    if (text::to_lower(spelling).find("site") == std::string::npos && !text::equal_ignoring_case(spelling, "End"))
      fail(fmt::format("End Site is expected, found {}", text::quoted(spelling)));
    if (spelling != "End Site") note(Quirk::keyword_spelling);
    expect("{");
    expect("OFFSET");
    joint().end_sites.push_back(offset());
    if (accept("CHANNELS") && count("the count of CHANNELS") != 0) fail("an End Site cannot have channels");
    expect("}");
  }

  void read_timing() {
    if (tokens_.peek() == "}") fail("this brace closes nothing");
    if (!accept("MOTION")) {
      if (tokens_.peek().empty()) fail("the file ends after the hierarchy: it has no MOTION section");
      fail_expecting("the keyword MOTION");
    }
    accept(":");
    expect("Frames");
    header_.frames_line = tokens_.line();
    if (!accept(":")) note(Quirk::keyword_spelling);
    header_.declared_frames = count("the frame count");
    if (accept("FrameTime")) {
      note(Quirk::keyword_spelling);
    } else if (!accept("Frame") || !accept("Time")) {
      fail_expecting("'Frame Time:'");
    }
    header_.frame_time_line = tokens_.line();
    if (!accept(":")) note(Quirk::keyword_spelling);
    header_.frame_time = number("the frame time");
  }

  Tokens& tokens_;
  const io::Limits& limits_;
  Document& document_;
  Header& header_;
  std::vector<OpenJoint> open_;
};

}  // namespace

void read_header(Tokens& tokens, const io::Limits& limits, Document& document) {
  HeaderReader(tokens, limits, document).read();
}

}  // namespace animaudit::bvh
