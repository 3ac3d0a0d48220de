// Rules on a BVH file as it is written.

#include <fmt/core.h>

#include <map>

#include "checks/rules.hpp"
#include "oracles/formats/bvh/document.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

void check_syntax(const bvh::Syntax& syntax, Context& context) {
  for (const Diagnostic& fault : syntax.all)
    context.report({.message = fault.message, .line = fault.place.line, .parts = {{fault.message, {}}}});
}

void check_frame_count(const bvh::Document& document, Context& context) {
  std::size_t rows = document.frame_count;
  for (const bvh::BadRows& run : document.bad_rows) rows += run.count;
  if (document.header.row_width() == 0) return context.skip("no joint has a channel, so the rows are empty");
  if (rows == document.header.declared_frames) return;
  context.report(
      {.message = fmt::format("the header declares {} and the file holds {}",
                              text::count_of(document.header.declared_frames, "frame"), text::count_of(rows, "row")),
       .line = document.header.frames_line,
       .measured = static_cast<double>(rows),
       .limit = static_cast<double>(document.header.declared_frames),
       .unit = "frames"});
}

void check_channel_count(const bvh::Document& document, Context& context) {
  const std::size_t width = document.header.row_width();
  for (const bvh::BadRows& run : document.bad_rows)
    context.report(
        {.message = fmt::format("the row has {} and the hierarchy declares {}{}",
                                text::count_of(run.first_width, "value"), text::count_of(width, "channel"),
                                run.count > 1 ? fmt::format("; the rows stay wrong up to line {}", run.last_line) : ""),
         .line = run.first_line,
         .frames = FrameRange{run.first_row, run.first_row + run.count - 1},
         .measured = static_cast<double>(run.first_width),
         .limit = static_cast<double>(width),
         .unit = "values"});
}

void check_duplicate_names(const bvh::Document& document, Context& context) {
  std::map<std::string_view, std::vector<std::size_t>> lines;
  for (const motion::Joint& joint : document.header.joints) lines[joint.name].push_back(joint.place.line);
  for (const auto& [name, at] : lines)
    if (at.size() > 1)
      context.report({.message = fmt::format("{} joints are named {}; the first is on line {}", at.size(),
                                             text::quoted(name), at[0]),
                      .subject = std::string(name),
                      .line = at[1],
                      .parts = {{"joints", {static_cast<double>(at.size())}}}});
}

void check_frame_time(const bvh::Document& document, Context& context) {
  const double seconds = document.header.frame_time;
  if (motion::is_valid_frame_time(seconds)) return;
  const bool looks_like_rate = seconds > 1 && seconds <= 1000;
  context.report({.message = fmt::format(
                      "the frame time is {} s, and must be over 0 and at most 1{}", seconds,
                      looks_like_rate ? fmt::format("; for {0} fps write 1/{0} = {1:.7f}", seconds, 1 / seconds) : ""),
                  .line = document.header.frame_time_line,
                  .measured = seconds,
                  .limit = seconds > 1 ? 1 : 0,
                  .unit = "s"});
}

struct QuirkText {
  const char* subject;
  const char* message;
  bool is_warning = false;
};

QuirkText describe(bvh::Quirk quirk) {
  using enum bvh::Quirk;
  switch (quirk) {
    case utf16: return {"encoding", "the file is UTF-16, which assimp refuses; save it as UTF-8", true};
    case fortran_exponent:
      return {"exponent", "a number has a D exponent, at which other readers stop; write it with E", true};
    case trailer:
      return {"trailer", "text follows the last frame, which a line-by-line reader takes for more frames", true};
    case no_frames: return {"no frames", "the file has a skeleton and no frame", true};
    case utf8_mark: return {"byte-order mark", "the file starts with a byte-order mark, which assimp refuses"};
    case cr_line_ends:
      return {"line ends", "lines end in CR alone, which a reader that splits at LF takes for one line"};
    case leading_text: return {"title", "text stands before HIERARCHY, which assimp refuses"};
    case keyword_spelling: return {"keyword", "a keyword has an unusual spelling, which assimp refuses"};
    case joint_as_root: return {"root keyword", "the root is declared with JOINT, which assimp refuses"};
    case several_roots: return {"roots", "the file has a second ROOT, which assimp refuses"};
    case spaced_name: return {"name", "a joint's name holds a space, which assimp refuses"};
    case missing_channels: return {"channels", "a joint has no CHANNELS line, which readers that go by lines expect"};
    case scale_channels: return {"scale", "a joint has scale channels, which assimp refuses"};
    case wrapped_rows: return {"wrapped rows", "frames are not one to a line, which breaks a line-by-line reader"};
  }
  return {"", ""};
}

void check_portability(const bvh::Document& document, Context& context) {
  for (const auto& [quirk, line] : document.quirks) {
    const QuirkText text = describe(quirk);
    context.report({.message = text.message,
                    .subject = text.subject,
                    .line = line,
                    .severity = text.is_warning ? std::nullopt : std::optional(Severity::note)});
  }
  for (std::size_t j = 0; j < document.header.joints.size(); ++j) {
    const motion::Joint& joint = document.header.joints[j];
    for (const bvh::Channel& channel : document.header.channels[j]) {
      if (channel.quantity != bvh::Quantity::position || joint.rest.translation[channel.axis] == 0) continue;
      return context.report(
          {.message = fmt::format("{} has both an OFFSET and position channels: three.js adds the two, "
                                  "where most readers let the channels replace it",
                                  joint.name),
           .subject = joint.name,
           .line = joint.place.line,
           .severity = Severity::note});
    }
  }
}

}  // namespace

const Rule bvh_syntax{.id = "bvh.syntax",
                      .explains_damage = true,
                      .summary = "A BVH file cannot be parsed.",
                      .why = "Other readers refuse such a file, or load part of it without a word.",
                      .fix = "Export the clip again, or mend the line named.",
                      .checks = {on<check_syntax>()}};

const Rule bvh_frame_count{
    .id = "bvh.frame-count",
    .summary = "`Frames:` disagrees with the number of rows.",
    .why =
        "A reader that trusts the header drops frames or reads past the end. One that counts the rows plays a clip of "
        "a different length.",
    .fix = "If the file was cut short, export it again. Otherwise set `Frames:` to the number of rows.",
    .checks = {on<check_frame_count>()}};

const Rule bvh_channel_count{
    .id = "bvh.channel-count",
    .explains_damage = true,
    .summary = "A row does not have one value for each channel.",
    .why = "A reader that takes values as a stream gives every later value to the wrong joint.",
    .fix = "Export the clip again, or mend the rows named.",
    .details =
        "A frame may be wrapped over several lines. That is accepted if no single line has the width of a whole frame, "
        "and the number of values in the file is exactly frames times channels.",
    .checks = {on<check_channel_count>()}};

const Rule bvh_duplicate_name{
    .id = "bvh.duplicate-name",
    .summary = "Two joints have the same name.",
    .why = "Engines and retargeters bind tracks by name, so one of the joints gets the other's motion or none.",
    .fix = "Give each joint its own name.",
    .checks = {on<check_duplicate_names>()}};

const Rule bvh_frame_time{.id = "bvh.frame-time",
                          .explains_damage = true,
                          .summary = "`Frame Time:` is not a positive time of at most 1 second.",
                          .why =
                              "A frame time of 0 makes a player divide by zero. A frame rate written in its place, "
                              "such as 30, makes a walk last for hours.",
                          .fix = "Write the seconds that one frame lasts, such as 0.0333333 for 30 fps.",
                          .checks = {on<check_frame_time>()}};

const Rule bvh_portability{
    .id = "bvh.portability",
    .severity = Severity::warning,
    .summary = "animaudit can read a BVH file, but other readers fail on it.",
    .why = "BVH has no specification, and most readers take only the commonest dialect.",
    .fix = "`animaudit inspect FILE --round-trip COPY` writes a copy with plain encoding, keywords, numbers and rows.",
    .details =
        "These are warnings: UTF-16, exponents written with a D (such as 1.5D-3), text after the last frame, and a "
        "file with no frame. Other dialects are notes. What the findings say of the assimp library was tried with its "
        "version 5.2.",
    .checks = {on<check_portability>()}};

}  // namespace animaudit::checks
