// Lottie as a kind of asset: JSON, dotLottie, zip and gzip.

#include "oracles/asset/plain_formats.hpp"
#include "oracles/formats/lottie/description.hpp"
#include "oracles/formats/lottie/export.hpp"
#include "oracles/formats/lottie/residue.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::lottie {
namespace {

constexpr const char* does_not_parse = "it is not valid Lottie";

class LottieAsset final : public Asset {
 public:
  LottieAsset(const io::Source& source, const std::string& path, const LoadOptions& options) {
    std::string bytes = io::read_file(source, path, options.limits);
    const std::uint64_t size = bytes.size();
    try {
      document_ = read_document(unpack(std::move(bytes), options.limits), options.limits, syntax_);
    } catch (const io::ReadError& error) {
      if (error.fault == io::Fault::limit) throw;
      syntax_.all.push_back({.message = std::string("it ") + error.what()});
    }
    document_.size = size;
    metrics_.push_back({"size", static_cast<double>(size), "B"});
    if (!is_sound()) return;
    if (options.is_compared) residue_ = residue_of(document_, source, path, options);
    metrics_.push_back({"keyframes", static_cast<double>(document_.keyframes())});
    metrics_.push_back({"image_memory", document_.image_bytes(), "B"});
    if (const auto* rendering = options.formats.find<picture::Rendering>();
        rendering != nullptr && can_be_played(document_.default_animation()))
      drawing_.emplace(rendering->studio, screenplay_of(document_));
  }

  Views views() const override {
    Views views{View::of(syntax_), View::of(metrics_),
                is_sound() ? View::of(document_) : View::missing<Document>(does_not_parse)};
    if (drawing_) views.push_back(View::of(*drawing_));
    return views;
  }

  void describe(Json& out) const override { lottie::describe(document_, out); }
  std::string outline() const override { return lottie::outline(document_); }

  void list_contents(Json& out) const override {
    for (const Animation& animation : document_.animations)
      out["animations"].push_back(Json::parse(canonical_json(animation)));
  }

  void sample(const SampleRequest& /*request*/, Json& /*out*/) const override {
    throw UserError("a Lottie file has no skeleton to sample; `animaudit render` draws its frames");
  }

  FileResidue residue() const override { return {residue_}; }

  std::optional<std::string> snapshot(Json& summary) const override {
    if (!is_sound()) return std::nullopt;
    describe(summary);
    summary.erase("key_paths");
    // A line for each animation's name, and one for its JSON.
    std::string bulk;
    for (const Animation& animation : document_.animations)
      bulk += io::to_line(animation.name) + '\n' + canonical_json(animation) + '\n';
    if (drawing_) drawing_->store(summary, bulk);
    return bulk;
  }

 private:
  bool is_sound() const { return syntax_.empty(); }

  Syntax syntax_;
  Residue residue_;
  Document document_;
  Metrics metrics_;
  std::optional<picture::Drawing> drawing_;
};

class Snapshot final : public Viewable {
 public:
  Snapshot(const Json& summary, std::string_view bulk) : drawing_(summary, bulk) {
    const std::vector<std::string_view> lines = text::split(picture::without_stills(summary, bulk), '\n');
    Contents contents;
    for (std::size_t at = 0; at + 1 < lines.size(); at += 2)
      contents.animations[io::unescaped(Json::parse(lines[at])).get<std::string>() + ".json"] = lines[at + 1];
    Syntax syntax;
    document_ = read_document(std::move(contents), {}, syntax);
    if (!syntax.empty()) throw std::runtime_error(syntax.all.front().message);
  }

  Views views() const override { return {View::of(document_), drawing_.stored_view()}; }

 private:
  Document document_;
  picture::Drawing drawing_;
};

bool claims(const io::Source& source, const std::string& path, bool /*is_named*/, const LoadOptions& options) {
  return is_lottie_file(source, path, options.limits);
}

}  // namespace

const Format format{.kind = "lottie",
                    .extensions = {".lottie", ".tgs"},
                    .recognises = is_lottie_json,
                    .read = [](const io::Source& source, const std::string& path, const LoadOptions& options)
                        -> std::unique_ptr<Asset> { return std::make_unique<LottieAsset>(source, path, options); },
                    .missing_views = [](const std::string& why_not) -> Views {
                      return {View::missing<Syntax>(why_not), View::missing<Document>(why_not)};
                    },
                    .restore = [](const Json& summary, std::string_view bulk) -> std::unique_ptr<Viewable> {
                      return std::make_unique<Snapshot>(summary, bulk);
                    },
                    .shared = SharedEndings{{".json", ".zip", ".json.gz"}, claims},
                    // For the manifests that name its player, and for images beside it.
                    .other_files = OtherFiles{.hold_content = true}};

}  // namespace animaudit::lottie
