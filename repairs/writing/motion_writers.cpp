#include "repairs/writing/motion_writers.hpp"

#include <fmt/core.h>

#include "oracles/io/path.hpp"

namespace animaudit::repairs {

void refuse_to_write(const Job& job, std::string_view what) {
  if (is_damaged(job.views)) throw Refusal(fmt::format("{} cannot be written back", what));
  throw Refusal(fmt::format("{} cannot be written back; `animaudit convert {} {}.bvh --to bvh` gives a clip that can",
                            what, job.path, path::stem(job.path)));
}

}  // namespace animaudit::repairs
