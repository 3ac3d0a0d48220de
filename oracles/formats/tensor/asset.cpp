// The format of NumPy files.

#include <fmt/core.h>

#include <deque>

#include "oracles/asset/metric_json.hpp"
#include "oracles/asset/numbers.hpp"
#include "oracles/asset/plain_formats.hpp"
#include "oracles/formats/tensor/files.hpp"
#include "oracles/formats/tensor/forms.hpp"
#include "oracles/formats/tensor/gathering.hpp"
#include "oracles/formats/tensor/smpl.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/motion/conversion.hpp"
#include "oracles/model/motion/families.hpp"
#include "oracles/model/motion/motion_json.hpp"
#include "oracles/model/motion/views.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::tensor {
namespace {

/// The least and the greatest of the values that count.
template <class Test>
std::optional<std::pair<double, double>> range_where(const Array& array, Test counts) {
  std::pair range(HUGE_VAL, -HUGE_VAL);
  for (std::size_t i = 0, size = array.is_numeric() ? array.size() : 0; i < size; ++i)
    if (const double value = array.stored(i); counts(value))
      range = {std::min(range.first, value), std::max(range.second, value)};
  return range.first <= range.second ? std::optional(range) : std::nullopt;
}

std::optional<std::pair<double, double>> range_of(const Array& array) {
  return range_where(array, [](double value) { return !std::isnan(value); });
}

double origin_of(const Array& array) {
  const auto range = range_where(array, [](double value) { return std::isfinite(value); });
  return range ? origin_for(std::array{range->first, range->second}) : 0;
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

/// What its values as floats do not tell.
void add_unread(const Array& array, const std::string& name, Residue& residue) {
  constexpr double largest_exact_float = 1 << std::numeric_limits<float>::digits;
  if (!array.digest.empty()) residue.add(name, "digest " + array.digest);
  if ((array.kind != 'i' && array.kind != 'u') || array.item_size <= 2) return;
  if (const auto range = range_of(array); range && std::max(-range->first, range->second) >= largest_exact_float)
    residue.add_bytes(name, array.data);
}

Views missing_tensor(const std::string& why_not) {
  return {View::missing<Content>(why_not), View::missing<Numbers>(why_not)};
}

class TensorAsset final : public Asset {
 public:
  TensorAsset(decltype(&read_array_file) read, const io::Source& source, const std::string& path,
              const LoadOptions& options) {
    try {
      file_ = read(source, path, options);
    } catch (const SyntaxError& error) {
      syntax_.all.push_back({.message = error.what()});
      return;
    }
    content_ = gather(arrays_, file_.hints, options.limits);
    content_.remarks.insert(content_.remarks.end(), file_.remarks.begin(), file_.remarks.end());
    // The pickles of SMPL's own site hold objects of chumpy and scipy, in place of plain arrays.
    if (content_.form == "smpl" && file_.hints.is_pickled && path::extension(path) != ".npz") content_.form.clear();
    if (content_.form == "smpl") {
      const BodyShape shape = options.formats.get<BodyShape>();
      *shape.was_taken = true;
      if (auto body = read_smpl(arrays_, shape.betas, content_.shape_faults))
        character_.emplace(std::move(*body), options);
    }
    if (content_.poses) content_.clip = motion_views_.emplace(motion_.emplace(content_.poses->to_motion())).clip();
    if (file_.tracks) file_.tracks->clip = content_.clip;
    exact_.has_contacts = content_.contacts.has_value();
    play_batch();
    if (content_.clip != nullptr) clips_.emplace("", ArrayClip{&content_, content_.clip});
    for (const Array& array : arrays_) {
      Numbers::Array& numbers =
          numbers_.arrays.emplace_back(Numbers::Array{arrays_.size() == 1 ? "the array" : array.name, array.shape});
      numbers.is_motion = (content_.poses || !batch_.empty()) && !content_.compares_values &&
                          content_.motion_arrays.contains(array.name);
      if (options.is_compared && array.is_numeric() && !numbers.is_motion &&
          (array.kind != 'f' || array.item_size > sizeof(float)))
        numbers.origin = origin_of(array);
      if (array.is_numeric()) {
        numbers.part_total = array.size();
        numbers.make_part = [&array, origin = numbers.origin](std::size_t first, std::size_t count) {
          return floats_from(array.values(first, count), origin);
        };
      }
      if (!array.is_numeric() && !numbers.is_motion) numbers.text = text_of(array);
    }
    numbers_.arrays.insert(numbers_.arrays.end(), content_.rests.begin(), content_.rests.end());
  }

  Views views() const override {
    Views views = !syntax_.empty() ? missing_tensor("the file cannot be parsed")
                                   : Views{View::of(content_), View::of(numbers_), View::of(exact_)};
    views.push_back(View::of(syntax_));
    const Views more = character_                      ? character_->views()
                       : motion_views_                 ? motion_views_->views()
                       : content_.shape_faults.empty() ? Views{}
                                                       : motion::MotionViews::missing("an array has the wrong shape");
    views.insert(views.end(), more.begin(), more.end());
    for (const auto& [name, clip] : clips_) views.emplace_back(View::of(clip)).clip = name;
    if (!batch_.empty()) views.push_back(View::of(batch_metrics_));
    for (std::size_t clip = 0; clip < batch_.size(); ++clip)
      for (View& view : batch_[clip].views()) views.emplace_back(std::move(view)).clip = content_.clip_names[clip];
    if (file_.tracks && content_.clip != nullptr) views.push_back(View::of(*file_.tracks));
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
    if (!batch_.empty()) out.update({{"clips", batch_.size()}, {"clip_names", content_.clip_names}});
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
    if (const motion::Motion* first = first_motion())
      out += fmt::format("{:<12}{} of {} joints at {:.4g} fps{}\n{}", "frames", first->frame_count(),
                         first->joints().size(), 1 / first->frame_time(),
                         batch_.empty() ? "" : fmt::format(", in the first of {} clips", batch_.size()),
                         motion::outline_family(first->joints()));
    out += (character_ ? character_->outline() : "") + '\n';
    for (const Array& array : arrays_) {
      const auto range = range_of(array);
      out += fmt::format("{:<24} {:<9} {:<18} {}\n", unicode::printable_line(array.name), array.dtype(),
                         text::shape(array.shape),
                         range ? fmt::format("{:.6g} to {:.6g}", range->first, range->second) : "");
    }
    return out;
  }

  void sample(const SampleRequest& request, Json& out) const override {
    if (character_) return character_->sample(request, out);
    const motion::Motion* chosen = first_motion();
    if (!is_damaged(views()) && chosen == nullptr)
      throw UserError("the file holds no motion that animaudit recognises");
    if (!batch_.empty() && !request.animation.empty()) chosen = &batch_motions_[position_of(request.animation)];
    if (motion_ && !request.animation.empty() && request.animation != "#0" && request.animation != "0")
      throw UserError(fmt::format("it has no clip {}; its one clip has no name", text::quoted(request.animation)));
    if (chosen != nullptr && motion::misplaced_joints(chosen->joints()).empty())
      motion::sample_positions(*chosen, request.frames, out);
  }

  FileResidue residue() const override {
    FileResidue residue = file_.residue;
    for (const Array& array : arrays_) add_unread(array, arrays_.size() == 1 ? "the array" : array.name, residue.parts);
    return residue;
  }

  std::optional<std::string> snapshot(Json& summary) const override {
    if (is_damaged(views())) return std::nullopt;
    std::string bulk = numbers_.write(summary, content_.clip != nullptr);
    if (content_.clip != nullptr)
      bulk += motion::write_snapshot(*content_.clip, motion_views_->metrics(), summary["motion"]);
    return bulk;
  }

 private:
  void play_batch() {
    for (const motion::Poses& poses : content_.batch)
      batch_.emplace_back(batch_motions_.emplace_back(poses.to_motion()));
    content_.batch = {};
    std::vector<std::string>& names = content_.clip_names;
    while (names.size() < batch_.size()) names.push_back(fmt::format("#{}", names.size()));
    for (std::size_t i = 0; i < batch_.size(); ++i)
      if (batch_[i].clip() != nullptr) clips_.emplace(names[i], ArrayClip{&content_, batch_[i].clip()});
    batch_metrics_ = {{"clips", static_cast<double>(batch_.size())}};
  }

  /// By its name, or by its position with or without a "#".
  std::size_t position_of(const std::string& clip) const {
    const std::vector<std::string>& names = content_.clip_names;
    if (const auto named = std::find(names.begin(), names.end(), clip); named != names.end())
      return static_cast<std::size_t>(named - names.begin());
    const auto position = io::parse_count(std::string_view(clip).substr(clip.starts_with('#') ? 1 : 0));
    if (!position || *position >= batch_.size())
      throw UserError(fmt::format("it has no clip {}; its clips are {}", text::quoted(clip), text::listing(names)));
    return *position;
  }

  /// The first clip of a batch stands for it.
  const motion::Motion* first_motion() const {
    return motion_ ? &*motion_ : batch_motions_.empty() ? nullptr : &batch_motions_.front();
  }

  std::deque<motion::Motion> batch_motions_;
  std::deque<motion::MotionViews> batch_;
  Metrics batch_metrics_;
  std::map<std::string, ArrayClip> clips_;
  ArrayFile file_;
  const Arrays& arrays_ = file_.arrays;
  Syntax syntax_;
  Content content_;
  Numbers numbers_;
  motion::ExactPoses exact_{[this] { return content_.poses; }};
  std::optional<skin::CharacterViews> character_;
  std::optional<motion::Motion> motion_;
  std::optional<motion::MotionViews> motion_views_;
};

template <auto ReadFile>
std::unique_ptr<Asset> read_tensor(const io::Source& source, const std::string& path, const LoadOptions& options) {
  return std::make_unique<TensorAsset>(ReadFile, source, path, options);
}

}  // namespace

const Format marker_format{.kind = "markers",
                           .extensions = {".c3d", ".trc"},
                           .read = read_tensor<read_marker_file>,
                           .missing_views = missing_tensor,
                           .restore = motion::restore_numbers};

const Format format{.kind = "tensor",
                    .extensions = {".npy", ".npz"},
                    .recognises = [](std::string_view head) { return head.starts_with(npy::magic); },
                    .read = read_tensor<read_array_file>,
                    .missing_views = missing_tensor,
                    .restore = motion::restore_numbers,
                    .shared = SharedEndings{{".joblib", ".mot", ".p", ".pickle", ".pkl", ".pkl.bz2", ".pkl.gz",
                                             ".pkl.xz", ".pt", ".pth"},
                                            claims_file},
                    .forms = forms()};

}  // namespace animaudit::tensor
