#include "oracles/model/motion/keypoints.hpp"

#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::motion {

std::optional<std::uint64_t> frame_number(std::string_view file_name) {
  std::string_view stem = path::stem(file_name);
  if (const std::size_t mark = stem.rfind("_keypoints");
      mark != std::string_view::npos && mark > 0 && text::is_digit(stem[mark - 1]))
    stem = stem.substr(0, mark);
  const std::size_t last = stem.find_last_of("0123456789");
  if (last == std::string_view::npos) return std::nullopt;
  const std::size_t first = stem.find_last_not_of("0123456789", last) + 1;
  return io::parse_count(stem.substr(first, last + 1 - first));
}

bool is_openpose_frame(std::string_view head) {
  std::string plain = unicode::to_plain_utf8(std::string(head));
  std::erase_if(plain, text::is_space);
  const auto has = [&](std::string_view part) { return plain.find(part) != std::string::npos; };
  const bool is_empty_frame = plain.starts_with(R"({"version":)") && has(R"("people":[])") && plain.size() < 40;
  // AlphaPose can put all the frames in one file, each under its picture's name.
  const bool is_by_picture = has(R"(.jpg":{)") || has(R"(.png":{)");
  return plain.starts_with('{') && !is_by_picture && has(R"("people":[)") &&
         (has(R"("pose_keypoints)") || has(R"("hand_left_keypoints)") || has(R"("face_keypoints)") ||
          has(R"("body_parts":[)") || is_empty_frame);
}

}  // namespace animaudit::motion
