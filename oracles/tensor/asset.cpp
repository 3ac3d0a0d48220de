#include "oracles/tensor/asset.hpp"

#include <fmt/core.h>

#include "oracles/asset/metric_json.hpp"
#include "oracles/asset/numbers.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/motion/families.hpp"
#include "oracles/motion/motion_json.hpp"
#include "oracles/motion/views.hpp"
#include "oracles/rive/listing.hpp"
#include "oracles/skin/views.hpp"
#include "oracles/tensor/forms.hpp"
#include "oracles/tensor/interpretation.hpp"
#include "oracles/tensor/npy.hpp"
#include "oracles/tensor/smpl.hpp"

namespace animaudit::tensor {
namespace {

/// NaN is passed over.
std::optional<std::pair<double, double>> range_of(const Array& array) {
  std::optional<std::pair<double, double>> range;
  for (std::size_t i = 0; array.is_numeric() && i < array.size(); ++i)
    if (const double value = array.stored(i); !std::isnan(value))
      range =
          range ? std::pair(std::min(range->first, value), std::max(range->second, value)) : std::pair(value, value);
  return range;
}

/// What an array that holds no numbers is compared by.
std::string text_of(const Array& array) {
  constexpr std::size_t longest_shown = 80;
  if (!array.is_text()) return "bytes with the digest " + io::short_digest(array.data);
  const std::string words = text::join(array.texts(), "\n");
  const std::string shown = unicode::printable_line(words);
  return words.size() <= longest_shown && shown == words ? text::quoted(words)
                                                         : "text with the digest " + io::short_digest(words);
}

Views missing_tensor(const std::string& why_not) {
  return {View::missing<Content>(why_not), View::missing<Numbers>(why_not)};
}

class TensorAsset final : public Asset {
 public:
  TensorAsset(const io::Source& source, const std::string& path, const LoadOptions& options) {
    try {
      arrays_ = read_arrays(source, path, options.limits);
    } catch (const SyntaxError& error) {
      syntax_.error = error.what();
      return;
    }
    content_ = interpret(arrays_, options.formats.get<Hints>(), options.limits);
    if (auto body = content_.form == "smpl"
                        ? read_smpl(arrays_, options.formats.get<BodyShape>().betas, content_.shape_faults)
                        : std::nullopt)
      character_.emplace(std::move(*body), options);
    const auto is_pickle = [](const Array& array) { return array.kind == 'O'; };
    if (content_.form.empty() && std::any_of(arrays_.begin(), arrays_.end(), is_pickle))
      undecoded_ = {"it holds Python objects, and loading those runs their code; save plain arrays with numpy.savez"};
    if (content_.poses) content_.clip = motion_views_.emplace(motion_.emplace(content_.poses->to_motion())).clip();
    for (const Array& array : arrays_) {
      Numbers::Array& numbers =
          numbers_.arrays.emplace_back(Numbers::Array{arrays_.size() == 1 ? "the array" : array.name, array.shape});
      if (content_.poses && content_.motion_arrays.contains(array.name)) continue;
      if (array.is_numeric()) numbers.make_values = [&array] { return array.floats(); };
      if (!array.is_numeric()) numbers.text = text_of(array);
    }
    numbers_.arrays.insert(numbers_.arrays.end(), content_.rests.begin(), content_.rests.end());
  }

  Views views() const override {
    Views views =
        syntax_.error ? missing_tensor("the file cannot be parsed") : Views{View::of(content_), View::of(numbers_)};
    views.push_back(View::of(syntax_));
    const Views more = character_                      ? character_->views()
                       : motion_views_                 ? motion_views_->views()
                       : content_.shape_faults.empty() ? Views{}
                                                       : motion::MotionViews::missing("an array has the wrong shape");
    views.insert(views.end(), more.begin(), more.end());
    if (undecoded_) {
      const Views unknown = motion::MotionViews::missing("it holds a pickle");
      views.insert(views.end(), unknown.begin(), unknown.end());
      views.push_back(View::of(*undecoded_));
    }
    return views;
  }

  void describe(Json& out) const override {
    out["form"] = content_.form.empty() ? Json() : Json(content_.form);
    out["arrays"] = Json::array();
    for (const Array& array : arrays_) {
      Json& json =
          out["arrays"].emplace_back(Json{{"name", array.name}, {"dtype", array.dtype()}, {"shape", array.shape}});
      if (const auto range = range_of(array)) json.update({{"min", range->first}, {"max", range->second}});
    }
    if (character_) character_->describe(out);
    if (!motion_) return;
    out["frames"] = motion_->frame_count();
    out["frame_time"] = motion_->frame_time();
    out["metrics"] = metrics_to_json(motion_views_->metrics());
    motion::describe_family(motion_->joints(), out);
    for (const motion::Joint& joint : motion_->joints()) out["joints"].push_back(motion::joint_to_json(joint));
  }

  void list_contents(Json& out) const override {
    describe(out);
    for (std::size_t i = 0; i < arrays_.size(); ++i) out["arrays"][i]["digest"] = io::short_digest(arrays_[i].data);
  }

  std::string outline() const override {
    std::string out = fmt::format("{:<12}{}\n", "form", content_.form.empty() ? "not recognised" : content_.form);
    if (motion_)
      out +=
          fmt::format("{:<12}{} of {} joints at {:.4g} fps\n{}", "frames", motion_->frame_count(),
                      motion_->joints().size(), 1 / motion_->frame_time(), motion::outline_family(motion_->joints()));
    out += (character_ ? character_->outline() : "") + '\n';
    for (const Array& array : arrays_) {
      const auto range = range_of(array);
      out += fmt::format("{:<24} {:<9} {:<18} {}\n", unicode::printable_line(array.name), array.dtype(),
                         shape_text(array.shape),
                         range               ? fmt::format("{:.6g} to {:.6g}", range->first, range->second)
                         : array.kind == 'O' ? "a pickle, left unread"
                                             : "");
    }
    return out;
  }

  void sample(const SampleRequest& request, Json& out) const override {
    if (character_) return character_->sample(request, out);
    if (!is_damaged(views()) && !motion_) throw UserError("the file holds no motion that animaudit recognises");
    if (motion_ && motion::misplaced_joints(motion_->joints()).empty())
      motion::sample_positions(*motion_, request.frames, out);
  }

  std::optional<std::string> snapshot(Json& summary) const override {
    if (is_damaged(views())) return std::nullopt;
    const std::string numbers = numbers_.write(summary);
    return content_.clip != nullptr
               ? numbers + motion::write_snapshot(*content_.clip, motion_views_->metrics(), summary["motion"])
               : numbers;
  }

 private:
  Syntax syntax_;
  Arrays arrays_;
  Content content_;
  Numbers numbers_;
  std::optional<Undecoded> undecoded_;
  std::optional<skin::CharacterViews> character_;
  std::optional<motion::Motion> motion_;
  std::optional<motion::MotionViews> motion_views_;
};

}  // namespace

const Format format{.kind = "tensor",
                    .extensions = {".npy", ".npz"},
                    .recognises = [](std::string_view head) { return head.starts_with("\x93NUMPY"); },
                    .read = [](const io::Source& source, const std::string& path, const LoadOptions& options)
                        -> std::unique_ptr<Asset> { return std::make_unique<TensorAsset>(source, path, options); },
                    .missing_views = missing_tensor,
                    .restore = restore_numbers,
                    .forms = forms(),
                    .exact_poses = poses_in};

}  // namespace animaudit::tensor
