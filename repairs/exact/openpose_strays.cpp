// Leaves out of an OpenPose directory what is no frame.

#include "oracles/formats/openpose/frames.hpp"
#include "oracles/io/path.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

Edit leave_out_strays(const Job& job, std::span<Target> /*targets*/) {
  Edit edit;
  for (const std::string& name : find_view<openpose::Directory>(job.views)->strays) {
    const std::string path = path::join(job.path, name);
    if (job.source.stat(path).type == io::EntryType::folder) throw Refusal(path + " is a folder; move it yourself");
    edit.files[path] = std::nullopt;
  }
  return edit;
}

}  // namespace

const Repair openpose_strays{
    .done = "what is no frame is left out of the copy that --out writes", .deletes = true, .make = leave_out_strays};

}  // namespace animaudit::repairs
