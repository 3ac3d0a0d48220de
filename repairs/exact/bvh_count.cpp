// Sets a BVH file's count of frames to its rows.

#include "oracles/formats/bvh/document.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/unicode.hpp"
#include "repairs/registry.hpp"
#include "repairs/writing/bvh_text.hpp"

namespace animaudit::repairs {
namespace {

Edit count_rows(const Job& job, std::span<Target> /*targets*/) {
  const bvh::Document& document = *find_view<bvh::Document>(job.views);
  if (!document.bad_rows.empty() || document.frame_count == 0)
    throw Refusal("its rows are damaged or gone, so the count may be the right one");
  std::string text = io::read_file(job.source, job.path);
  if (unicode::is_utf16(text)) throw Refusal("its encoding must be mended first");
  return {{{job.path, with_frame_count(std::move(text), document.header.frames_line, document.frame_count)}}};
}

}  // namespace

const Repair bvh_count{.done = "`Frames:` is set to the number of rows", .make = count_rows};

}  // namespace animaudit::repairs
