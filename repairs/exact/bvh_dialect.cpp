// Puts a BVH file into the dialect that every reader takes. What is in that dialect already stays as it is.

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "oracles/formats/bvh/writer.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "repairs/registry.hpp"
#include "repairs/writing/bvh_text.hpp"

namespace animaudit::repairs {
namespace {

/// The subjects of the findings that have one right answer. A name with a space or a second root has none.
const std::set<std::string, std::less<>> header_faults{"keyword", "root keyword", "channels"};
const std::set<std::string, std::less<>> other_faults{"encoding", "byte-order mark", "line ends",   "title",
                                                      "exponent", "trailer",         "wrapped rows"};

std::string one_frame_to_a_line(std::string_view rows, std::size_t width) {
  std::string text;
  std::size_t count = 0;
  for (const std::string_view word : words_in(rows)) text.append(word) += ++count % width == 0 ? '\n' : ' ';
  return text;
}

Edit make_plain(const Job& job, std::span<Target> targets) {
  const bvh::Document& document = *find_view<bvh::Document>(job.views);
  const auto find = [&](std::string_view subject) {
    const auto found =
        std::ranges::find_if(targets, [&](const Target& each) { return each.finding->subject == subject; });
    return found != targets.end() ? found->finding : nullptr;
  };
  const std::string old = unicode::to_plain_utf8(io::read_file(job.source, job.path));
  const std::vector<std::string_view> lines = lines_in(old);
  const auto start_of = [&](std::size_t line) {
    return line <= lines.size() ? static_cast<std::size_t>(lines[line - 1].data() - old.data()) : old.size();
  };
  const std::size_t first_row = start_of(document.header.frame_time_line + 1);
  // After a damaged row, what seems to be a trailer may be the last of the motion.
  const checks::Finding* trailer = document.bad_rows.empty() ? find("trailer") : nullptr;
  std::string header = old.substr(0, first_row);
  std::string rows = old.substr(
      first_row, (trailer != nullptr ? std::max(first_row, start_of(trailer->line)) : old.size()) - first_row);

  if (find("title") != nullptr) header.erase(0, text::to_lower(header).find("hierarchy"));
  if (std::ranges::any_of(header_faults, [&](const std::string& each) { return find(each) != nullptr; })) {
    header = bvh::write(document.header, {});
    header = with_frame_count(header, lines_in(header).size() - 1, document.header.declared_frames);
  }
  if (find("wrapped rows") != nullptr) rows = one_frame_to_a_line(rows, document.header.row_width());
  std::string text = header + rows;
  static const RE2 fortran(R"((\s[-+]?[\d.]+)[dD]([-+]?\d+\b))", RE2::Latin1);
  static const RE2 line_end(R"(\r\n?)", RE2::Latin1);
  if (find("exponent") != nullptr) RE2::GlobalReplace(&text, fortran, R"(\1E\2)");
  if (find("line ends") != nullptr) RE2::GlobalReplace(&text, line_end, "\n");
  return {{{job.path, std::move(text)}}};
}

}  // namespace

const Repair bvh_dialect{.done = "it is written in the plain dialect",
                         .applies =
                             [](const checks::Finding& finding, std::string_view) {
                               return header_faults.contains(finding.subject) || other_faults.contains(finding.subject);
                             },
                         .make = make_plain};

}  // namespace animaudit::repairs
