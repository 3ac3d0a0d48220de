// The format of blend traces.

#include <fmt/core.h>

#include "oracles/asset/metric_json.hpp"
#include "oracles/asset/plain_formats.hpp"
#include "oracles/formats/trace/reader.hpp"
#include "oracles/io/cbor.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/io/varint.hpp"
#include "oracles/model/motion/motion_json.hpp"
#include "oracles/model/motion/poses.hpp"
#include "oracles/model/motion/roughness.hpp"
#include "oracles/model/motion/views.hpp"

namespace animaudit::trace {
namespace {

Views missing_trace(const std::string& why_not) {
  Views views = motion::MotionViews::missing(why_not);
  views.insert(views.end(), {View::missing<Trace>(why_not), View::missing<Gameplay>(why_not)});
  return views;
}

void add_corrective_figures(const motion::Clip& clip, const Header& header, Metrics& metrics) {
  std::size_t most = 0;
  for (std::size_t j = 0; j < clip.joints().size(); ++j)
    most = std::max(most, motion::reversal_frames(motion::path_of(clip, j),
                                                  motion::per_frame_squared(clip, motion::usual_dead_band))
                              .size());
  metrics.push_back({"reversals", static_cast<double>(most), "frames", 0, clip.motion().all_frames()});
  if (header.capsules.empty()) return;
  for (Metric& figure : motion::penetration_of(clip, header.capsules).metrics(clip))
    metrics.push_back(std::move(figure));
}

std::string pack_gameplay(const Gameplay& gameplay) {
  Json ticks = Json::array();
  for (const Tick& t : gameplay.ticks)
    ticks.push_back(
        {t.time, t.position.x, t.position.y, t.position.z, t.facing, t.collider, t.state, t.hits, t.cancels});
  std::string block;
  Json::to_cbor({{"words", gameplay.words}, {"ticks", std::move(ticks)}}, block);
  std::string bulk;
  io::append_block(bulk, block);
  return bulk;
}

class StoredTrace final : public Viewable {
 public:
  StoredTrace(const Json& summary, std::string_view bulk) {
    const Json stored = io::parse_cbor(io::take_block(bulk));
    gameplay_.words = stored.at("words").get<std::vector<std::string>>();
    for (const Json& t : stored.at("ticks")) {
      const Tick& tick = gameplay_.ticks.emplace_back(Tick{t.at(0),
                                                           {t.at(1), t.at(2), t.at(3)},
                                                           t.at(4),
                                                           t.at(5).get<std::vector<double>>(),
                                                           io::whole_in<Word>(t.at(6)),
                                                           io::whole_in<Word>(t.at(7)),
                                                           io::whole_in<Word>(t.at(8))});
      if (std::max({tick.state, tick.hits, tick.cancels}) >= gameplay_.words.size())
        throw std::runtime_error("its gameplay is damaged");
    }
    if (summary.contains("motion")) motion_ = motion::read_snapshot(summary["motion"], bulk);
  }

  Views views() const override {
    Views all = motion_ ? motion_->views() : Views{};
    all.push_back(View::of(gameplay_));
    return all;
  }

 private:
  Gameplay gameplay_;
  std::unique_ptr<Viewable> motion_;
};

class TraceAsset final : public Asset {
 public:
  explicit TraceAsset(Recording recording)
      : trace_(std::move(recording.trace)),
        faults_(std::move(recording.faults)),
        residue_(std::move(recording.residue)) {
    const std::size_t frames = trace_.frames.size();
    metrics_ = {{"frames", static_cast<double>(frames)}, {"fps", trace_.header.rate}};
    if (recording.positions.rows() == 0) return;
    motion_.emplace(motion::motion_through(trace_.header.joints, 1 / trace_.header.rate, recording.positions, frames))
        .set_frame_lines(trace_.gameplay.lines);
    const motion::Clip* clip = motion_views_.emplace(*motion_).clip();
    if (clip == nullptr) return;
    clip->adopt_positions(std::move(recording.positions));
    metrics_ = motion_views_->metrics();
    // In a trace, that name is the overlap of its capsules.
    std::erase_if(metrics_, [](const Metric& metric) { return metric.name == "penetration"; });
    add_corrective_figures(*clip, trace_.header, metrics_);
    motion_views_->set_metrics(metrics_);
  }

  Views views() const override {
    const bool is_whole = faults_.empty();
    Views all = !is_whole       ? missing_trace("the trace cannot be read whole")
                : motion_views_ ? motion_views_->views()
                                : Views{View::of(metrics_)};
    if (is_whole) all.insert(all.end(), {View::of(trace_), View::of(trace_.gameplay)});
    all.push_back(View::of(faults_));
    return all;
  }

  void describe(Json& out) const override {
    out.update({{"frames", trace_.frames.size()},
                {"rate", trace_.header.rate},
                {"policy", trace_.header.policy},
                {"rendered", motion_.has_value()},
                {"joints", Json::array()}});
    for (const motion::Joint& joint : trace_.header.joints)
      out["joints"].push_back({{"name", joint.name}, {"parent", joint.parent}});
    out["metrics"] = metrics_to_json(metrics_);
    out.update(coverage());
  }

  std::string outline() const override {
    const Json covered = coverage();
    std::string out =
        fmt::format("{} frames at {} fps, policy {}, {}\n", trace_.frames.size(), trace_.header.rate,
                    trace_.header.policy, motion_ ? fmt::format("{} joints", trace_.header.joints.size()) : "no poses");
    const auto name = [](const Json& item) { return unicode::printable_line(item["name"].get<std::string>()); };
    for (const Json& state : covered["states"]) {
      out += fmt::format("{:<14}{:<28}{} frames", "state", name(state), state["frames"].dump());
      for (const auto& [owner, frames] : state["owners"].items())
        out += fmt::format(", moved by {} in {}", unicode::printable_line(owner), frames.dump());
      out += '\n';
    }
    for (const std::string kind : {"transition", "interruption"})
      for (const Json& item : covered[kind + "s"])
        out += fmt::format("{:<14}{:<28}{}x, first at frame {}\n", kind, name(item), item["count"].dump(),
                           item["first_frame"].dump());
    return out;
  }

  void sample(const SampleRequest& request, Json& out) const override {
    if (motion_) return motion::sample_positions(*motion_, request.frames, out);
    if (!is_damaged(views())) throw UserError("the trace has no poses, since rendering was off");
  }

  FileResidue residue() const override { return residue_; }

  std::optional<std::string> snapshot(Json& summary) const override {
    if (is_damaged(views())) return std::nullopt;
    summary.update(coverage());
    return pack_gameplay(trace_.gameplay) +
           (motion_ ? motion::write_snapshot(*motion_views_->clip(), metrics_, summary["motion"]) : "");
  }

 private:
  Json coverage() const {
    std::map<std::string, std::pair<std::size_t, std::map<std::string, std::size_t>>> states;
    for (std::size_t frame = 0; frame < trace_.frames.size(); ++frame) {
      auto& [frames, owners] = states[trace_.state(frame)];
      ++frames;
      for (const Displacement& applied : trace_.displacements(frame)) ++owners[trace_.text(applied.owner)];
    }
    std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> changes;
    for (const Transition& each : trace_.transitions())
      changes[{each.interrupts ? "interruptions" : "transitions", each.name}].push_back(each.frame);
    Json json{{"states", Json::array()}, {"transitions", Json::array()}, {"interruptions", Json::array()}};
    for (const auto& [state, use] : states)
      json["states"].push_back({{"name", state}, {"frames", use.first}, {"owners", use.second}});
    for (const auto& [change, frames] : changes)
      json[change.first].push_back(
          {{"name", change.second}, {"count", frames.size()}, {"first_frame", frames.front()}});
    return json;
  }

  Trace trace_;
  Faults faults_;
  FileResidue residue_;
  Metrics metrics_;
  std::optional<motion::Motion> motion_;
  std::optional<motion::MotionViews> motion_views_;
};

}  // namespace

const Format format{.kind = "trace",
                    .extensions = {".trace.jsonl"},
                    .recognises =
                        [](std::string_view head) {
                          head = head.substr(0, head.find('\n'));
                          return head.find("\"trace\"") != std::string_view::npos &&
                                 head.find("\"joints\"") != std::string_view::npos;
                        },
                    .read = [](const io::Source& source, const std::string& path,
                               const LoadOptions& options) -> std::unique_ptr<Asset> {
                      io::Input input(source, path, options.limits);
                      return std::make_unique<TraceAsset>(read(input, options));
                    },
                    .missing_views = missing_trace,
                    .restore = [](const Json& summary, std::string_view bulk) -> std::unique_ptr<Viewable> {
                      return std::make_unique<StoredTrace>(summary, bulk);
                    }};

}  // namespace animaudit::trace
