// Pads the numbers in the names of OpenPose's frames, so that they sort as they play.

#include <fmt/core.h>

#include "oracles/formats/openpose/frames.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

Edit pad_numbers(const Job& job, std::span<Target> /*targets*/) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::size_t usual_digits = 12;  // as OpenPose writes them
  Edit edit;
  for (const openpose::Frame& frame : find_view<openpose::Directory>(job.views)->frames) {
    if (!frame.number) continue;
    const std::size_t end = frame.file.find_last_of(digits, frame.file.rfind("_keypoints")) + 1;
    const std::size_t first = frame.file.find_last_not_of(digits, end - 1) + 1;
    const std::string name =
        fmt::format("{}{:0{}}{}", frame.file.substr(0, first), *frame.number, usual_digits, frame.file.substr(end));
    if (name == frame.file) continue;
    const std::string path = path::join(job.path, name);
    if (edit.files.contains(path) || job.source.stat(path).type != io::EntryType::missing)
      throw Refusal(fmt::format("two files are frame {}", *frame.number));
    edit.files[path] = io::read_file(job.source, path::join(job.path, frame.file));
    edit.files[path::join(job.path, frame.file)] = std::nullopt;
  }
  return edit;
}

}  // namespace

const Repair openpose_names{
    .done = "the numbers in the names are padded with zeros",
    .applies = [](const checks::Finding& finding, std::string_view) { return finding.subject == "names"; },
    .make = pad_numbers};

}  // namespace animaudit::repairs
