// The BVH format.

#include <fmt/core.h>

#include "oracles/asset/metric_json.hpp"
#include "oracles/asset/plain_formats.hpp"
#include "oracles/formats/bvh/poses.hpp"
#include "oracles/formats/bvh/reader.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/motion/conversion.hpp"
#include "oracles/model/motion/families.hpp"
#include "oracles/model/motion/motion_json.hpp"
#include "oracles/model/motion/simplifying.hpp"
#include "oracles/model/motion/views.hpp"

namespace animaudit::bvh {
namespace {

Views missing_content(const std::string& why_not) {
  Views views = motion::MotionViews::missing(why_not);
  views.insert(views.end(), {View::missing<Document>(why_not), View::missing<FileView>(why_not)});
  return views;
}

/// "position XYZ, rotation ZXY"
std::string channel_summary(const std::vector<Channel>& channels) {
  std::string summary;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const std::string name = name_of(channels[i]);
    if (i == 0 || channels[i].quantity != channels[i - 1].quantity)
      summary += fmt::format("{}{} ", i > 0 ? ", " : "", name.substr(1));
    summary += name.front();
  }
  return summary;
}

class BvhAsset final : public Asset {
 public:
  BvhAsset(File file, const io::Limits& limits) : file_(std::move(file)), whole_{.file = &file_, .limits = limits} {
    if (!file_.syntax.empty()) return;
    std::optional<std::string> objection;
    if (!file_.document.bad_rows.empty()) objection = "some rows are not one frame wide";
    whole_.clip = motion_.emplace(*file_.motion, objection).clip();
  }

  Views views() const override {
    Views views = motion_ ? motion_->views() : missing_content("the file has a syntax error");
    if (motion_) views.insert(views.end(), {View::of(file_.document), View::of(whole_), View::of(exact_)});
    views.push_back(View::of(file_.syntax));
    return views;
  }

  void describe(Json& out) const override {
    const Header& header = file_.document.header;
    out["frames"] = file_.document.frame_count;
    out["frames_declared"] = header.declared_frames;
    out["frame_time"] = header.frame_time;
    out["channels"] = header.row_width();
    out["metrics"] = metrics_to_json(motion_ ? motion_->metrics() : Metrics{});
    if (const motion::Footing* footing = this->footing()) {
      out["up_axis"] = std::string(1, "xyz"[footing->up_axis]);
      out["feet"] = names_of(footing->feet);
    }
    motion::describe_family(header.joints, out);
    Json& joints = out["joints"] = Json::array();
    for (std::size_t j = 0; j < header.joints.size(); ++j) {
      Json joint{{"index", j}};
      joint.update(motion::joint_to_json(header.joints[j]));
      joint["channels"] = Json::array();
      for (const Channel& channel : header.channels[j]) joint["channels"].push_back(name_of(channel));
      joints.push_back(std::move(joint));
    }
  }

  std::string outline() const override {
    std::string out;
    for (const Metric& metric : motion_ ? motion_->metrics() : Metrics{})
      out += fmt::format("{}\n", text::trim(fmt::format("{:<12}{} {}", metric.name, metric.value, metric.unit)));
    if (const motion::Footing* footing = this->footing())
      out += fmt::format("{:<12}{}\n{:<12}{}\n", "up axis", "XYZ"[footing->up_axis], "feet",
                         unicode::printable_line(text::join(names_of(footing->feet), ", ")));
    const Header& header = file_.document.header;
    out += motion::outline_family(header.joints);
    out += fmt::format("\n{:<46} {:<30} {}\n", "joint", "offset", "channels");
    std::vector<std::size_t> depth(header.joints.size());
    for (std::size_t j = 0; j < header.joints.size(); ++j) {
      const motion::Joint& joint = header.joints[j];
      depth[j] = joint.is_root() ? 0 : depth[joint.parent_index()] + 1;
      out += fmt::format("{:<46} {:<30} {}\n", std::string(2 * depth[j], ' ') + unicode::printable_line(joint.name),
                         fmt::format("{:.4g} {:.4g} {:.4g}", joint.rest.translation.x, joint.rest.translation.y,
                                     joint.rest.translation.z),
                         header.channels[j].empty() ? "none" : channel_summary(header.channels[j]));
    }
    return out;
  }

  void sample(const SampleRequest& request, Json& out) const override {
    if (file_.motion) motion::sample_positions(*file_.motion, request.frames, out);
  }

  /// Some loaders go by the header's count of frames, and others by the rows.
  FileResidue residue() const override {
    FileResidue residue;
    if (const auto declared = file_.document.header.declared_frames; declared != file_.document.frame_count)
      residue.parts.add("the count of frames that the header wrongly declares", declared);
    return residue;
  }

  std::optional<std::string> snapshot(Json& summary) const override {
    if (clip() == nullptr) return std::nullopt;
    return motion::write_snapshot(*clip(), motion_->metrics(), summary);
  }

 private:
  const motion::Clip* clip() const { return whole_.clip; }
  const motion::Footing* footing() const {
    return clip() != nullptr && clip()->footing().footing ? &*clip()->footing().footing : nullptr;
  }
  std::vector<std::string> names_of(const std::vector<std::size_t>& joints) const {
    std::vector<std::string> names;
    names.reserve(joints.size());
    for (const std::size_t j : joints) names.push_back(file_.document.header.joints[j].name);
    return names;
  }

  File file_;
  FileView whole_;
  motion::ExactPoses exact_{[this] { return poses_of(file_.document); }};
  std::optional<motion::MotionViews> motion_;
};

bool recognises(std::string_view head) {
  return text::trim(unicode::to_plain_utf8(std::string(head))).starts_with("HIERARCHY");
}

std::unique_ptr<Asset> read_asset(const io::Source& source, const std::string& path, const LoadOptions& options) {
  io::Input input(source, path, options.limits);
  return std::make_unique<BvhAsset>(read(input, input.size(), {options.limits, options.exact}), options.limits);
}

Views missing_views(const std::string& why_not) {
  Views views = missing_content(why_not);
  views.push_back(View::missing<Syntax>(why_not));
  return views;
}

Converted write_for_retargeter(const Conversion& conversion) {
  constexpr double fps_due = 30;
  const motion::Poses poses = motion::poses_to_convert(conversion);
  std::optional<std::vector<std::size_t>> kept = motion::chosen_joints(conversion, poses.joints.size());
  if (!kept) {
    const motion::FamilyFit fit = motion::fit_family(poses.joints);
    if (fit.family == nullptr || !fit.missing.empty())
      throw std::invalid_argument(fmt::format("for the family {} it lacks {}; --skeleton names other joints",
                                              fit.nearest->name, text::listing(fit.missing)));
    kept.emplace();
    for (std::size_t j = 0; j < poses.joints.size(); ++j)
      if (std::find(fit.dropped.begin(), fit.dropped.end(), poses.joints[j].name) == fit.dropped.end())
        kept->push_back(j);
    if (!fit.orphaned.empty())
      conversion.tell(
          fmt::format("{} take on the turns of the joints that are left out above them", text::listing(fit.orphaned)));
  }
  const motion::Poses simple = resampled(with_only(poses, *kept), fps_due);
  return {write(simple), simple.frame_count()};
}

Converted write_as_bvh(const Conversion& conversion) {
  const motion::Poses poses = motion::poses_to_convert(conversion);
  if (const auto* exact = find_view<motion::ExactPoses>(conversion.views); exact != nullptr && exact->has_contacts)
    conversion.tell("the contacts are left out");
  return {write(poses), poses.frame_count()};
}

}  // namespace

const Format format{.kind = "bvh",
                    .extensions = {".bvh"},
                    .recognises = recognises,
                    .read = read_asset,
                    .missing_views = missing_views,
                    .restore = motion::read_snapshot,
                    .forms = {{"bvh", {".bvh"}, write_as_bvh}, {"retarget-bvh", {".bvh"}, write_for_retargeter}}};

}  // namespace animaudit::bvh
