// Rules on whether the arrays of a file hold usable motion at all.

#include <fmt/core.h>

#include <algorithm>

#include "checks/rules.hpp"
#include "oracles/formats/tensor/content.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/clip.hpp"
#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::checks {
namespace {

using tensor::Content;

void check_reading(const Content& content, Context& context) {
  for (const std::string& remark : content.remarks) context.report({.message = remark});
  if (!content.unread_clips.empty())
    context.report({.message = fmt::format(
                        "only NaN was looked for in {}: beside the clips, that is no motion that animaudit recognises",
                        text::listing(content.unread_clips, 3)),
                    .subject = "clips",
                    .leaves_unchecked = true});
  if (content.form == "normalised-features")
    context.report({.message = "was not checked: it has the width of HumanML3D's or KIT's features, and gives no body; "
                               "if it is normalised, multiply by the deviations and add the mean",
                    .subject = "form",
                    .leaves_unchecked = true});
  if (!content.form.empty() || content.is_declared) return;
  // A mean, as saved beside a dataset, has no more to be checked than that it is finite.
  if (content.arrays->size() == 1 && motion::Words(content.arrays->front().name).has({"mean", "meanpose"})) return;
  std::vector<std::string> shapes;
  for (const npy::Array& array : *content.arrays)
    shapes.push_back((content.arrays->size() > 1 ? array.name + " " : "") + text::shape(array.shape));
  context.report({.message = shapes.empty()
                                 ? "was not checked: it holds no array and no marker"
                                 : fmt::format("was checked only for NaN: {} is no motion that animaudit recognises; "
                                               "set `form` on tensor.shape, to \"none\" if it holds no motion",
                                               text::listing(shapes, 3)),
                  .subject = "form",
                  .leaves_unchecked = true});
}

void check_degenerate(const tensor::ArrayClip& view, Context& context) {
  const motion::Clip& clip = *view.clip;
  if (view.content->form == "features" && clip.frame_count() < 2)
    return context.report(
        {.message = "it has one frame, and features are made from the steps between frames", .subject = "frames"});
  const auto is_collapsed = [&](std::size_t frame) {
    for (std::size_t j = 1; j < clip.joints().size(); ++j)
      if (clip.position(j, frame) != clip.position(0, frame)) return false;
    return true;
  };
  if (clip.joints().size() < 2 || clip.motion().bones_are_assumed) return;
  for (const FrameRange& run : runs_where(0, clip.frame_count(), is_collapsed))
    context.report({.message = run.first > 0 && run.last + 1 == clip.frame_count()
                                   ? "all the joints lie in one point from here on, as in the padding of a batch"
                                   : "all the joints lie in one point, as when a run fails and writes zeros",
                    .subject = "zeros",
                    .frames = run});
}

void check_translation(const Content& content, Context& context) {
  if (content.form != "amass" || content.clip == nullptr || content.clip->motion().bones_are_assumed)
    return context.skip("it holds no SMPL parameters with a translation");
  constexpr double fastest_person = 13;  // metres a second
  constexpr double widest_stage = 40;    // metres
  const motion::Clip& clip = *content.clip;
  std::vector<double> speeds{0};
  std::vector<double> distances;
  for (std::size_t frame = 0; frame < clip.frame_count(); ++frame) {
    distances.push_back(length(clip.position(0, frame)));
    if (frame > 0) speeds.push_back(length(clip.position(0, frame) - clip.position(0, frame - 1)) * clip.fps());
  }
  const double speed = motion::percentile(speeds, 75);
  const double nearest = *std::min_element(distances.begin(), distances.end());
  if (speed <= fastest_person && nearest <= widest_stage) return;
  context.report({.message = fmt::format("the translation does not fit a body in metres: it moves at {} m/s, and comes "
                                         "no nearer to the origin than {} m",
                                         text::figure(speed), text::figure(nearest)),
                  .subject = "translation",
                  .frames = clip.motion().all_frames()});
}

}  // namespace

const Rule tensor_reading{.id = "tensor.reading",
                          .severity = Severity::note,
                          .summary = "An array was not read as motion, or could have been read in another way.",
                          .why = "A pass says nothing of a file that was not understood.",
                          .fix = "Declare its `form` on `tensor.shape`.",
                          .details =
                              "An array that was not read as motion is counted as not checked. This rule also says "
                              "when a rate was assumed, and where markers have gaps.",
                          .checks = {on<check_reading>()}};

const Rule tensor_degenerate{.id = "tensor.degenerate",
                             .severity = Severity::warning,
                             .summary = "An array of motion is all zeros for a while, or too short to use.",
                             .why = "It loads without complaint, and is trained on or scored as if it were motion.",
                             .fix = "Generate it again, or cut each clip of a batch to its own length.",
                             .checks = {on<check_degenerate>()}};

const Rule tensor_translation{
    .id = "tensor.translation",
    .severity = Severity::warning,
    .summary = "The translation of SMPL parameters does not fit the body.",
    .why = "In centimetres, or with AIST++'s scaling left in, the body flies across the floor.",
    .fix = "Give it in metres, or keep `smpl_scaling` in the file.",
    .details =
        "It is reported if the root moves faster than 13 m/s for a quarter of the clip, or never comes within 40 m of "
        "the origin.",
    .checks = {on<check_translation>()}};

}  // namespace animaudit::checks
