// The Rive format.

#include <fmt/core.h>

#include "oracles/asset/metric_json.hpp"
#include "oracles/asset/plain_formats.hpp"
#include "oracles/formats/rive/description.hpp"
#include "oracles/formats/rive/listing.hpp"
#include "oracles/formats/rive/residue.hpp"
#include "oracles/formats/rive/sampling.hpp"
#include "oracles/formats/rive/screenplay.hpp"
#include "oracles/formats/rive/writer.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"

namespace animaudit::rive {
namespace {

class RiveAsset final : public Asset {
 public:
  RiveAsset(std::string bytes, const io::Source& source, const std::string& path, const LoadOptions& options)
      : document_(std::move(bytes), options.limits) {
    metrics_.push_back({"size", static_cast<double>(document_.size), "B"});
    if (!document_.loads()) return;
    if (options.is_compared) beside_ = media_beside(document_.scene, source, path, options);
    metrics_.push_back({"artboards", static_cast<double>(document_.scene.artboards.size())});
    metrics_.push_back({"keyframes", static_cast<double>(document_.keyframe_count())});
    metrics_.push_back({"image_memory", document_.image_bytes(), "B"});
    if (const auto* rendering = options.formats.find<picture::Rendering>()) {
      picture::Screenplay screenplay = screenplay_of(document_, std::string(document_.file.store->bytes()));
      const Artboard* first = at(document_.scene.artboards, 0);
      if (options.formats.find<picture::IsCharacter>() != nullptr && first != nullptr &&
          first->default_machine() != nullptr)
        screenplay.character = character_of(document_, *first, *first->default_machine());
      drawing_.emplace(rendering->studio, std::move(screenplay));
    }
  }

  Views views() const override {
    Views views{View::of(document_.verdict), View::of(metrics_),
                document_.loads() ? View::of(document_) : View::missing<Document>("the runtime refuses the file")};
    if (drawing_) views.push_back(View::of(*drawing_));
    return views;
  }

  void describe(Json& out) const override {
    summarise(out);
    if (document_.loads()) describe_nodes(document_, out);
  }

  void list_contents(Json& out) const override { rive::list_contents(document_, out); }
  std::string outline() const override { return rive::outline(document_); }
  void sample(const SampleRequest& request, Json& out) const override { rive::sample(document_.scene, request, out); }

  FileResidue residue() const override {
    FileResidue residue{residue_of(document_)};
    residue.parts.absorb("", beside_);
    return residue;
  }

  std::optional<std::string> snapshot(Json& summary) const override {
    if (!document_.loads()) return std::nullopt;
    summarise(summary);
    summary.erase("loads");
    std::string bulk = without_media(document_.file);
    if (drawing_) drawing_->store(summary, bulk);
    return bulk;
  }

 private:
  void summarise(Json& out) const {
    out["metrics"] = metrics_to_json(metrics_);
    rive::describe(document_, out);
  }

  Document document_;
  Residue beside_;
  Metrics metrics_;
  std::optional<picture::Drawing> drawing_;
};

class Snapshot final : public Viewable {
 public:
  Snapshot(const Json& summary, std::string_view bulk)
      : document_(std::string(picture::without_stills(summary, bulk)), {.items = no_id}), drawing_(summary, bulk) {
    if (!document_.loads()) throw std::runtime_error("it does not load: " + document_.verdict.all.front().message);
  }

  Views views() const override { return {View::of(document_), drawing_.stored_view()}; }

 private:
  Document document_;
  picture::Drawing drawing_;
};

}  // namespace

const Format format{.kind = "rive",
                    .extensions = {".riv"},
                    // Text can begin with these letters too, and a version is a control character.
                    .recognises =
                        [](std::string_view head) {
                          return head.starts_with(magic) && head.size() > 4 && head[4] >= 0 && head[4] < ' ' &&
                                 head[4] != '\n' && head[4] != '\r' && head[4] != '\t';
                        },
                    .read = [](const io::Source& source, const std::string& path,
                               const LoadOptions& options) -> std::unique_ptr<Asset> {
                      return std::make_unique<RiveAsset>(io::read_file(source, path, options.limits), source, path,
                                                         options);
                    },
                    .missing_views = [](const std::string& why_not) -> Views {
                      return {View::missing<Verdict>(why_not), View::missing<Document>(why_not)};
                    },
                    .restore = [](const Json& summary, std::string_view bulk) -> std::unique_ptr<Viewable> {
                      return std::make_unique<Snapshot>(summary, bulk);
                    },
                    // For the Gradle files, and for the images and fonts that it does not embed.
                    .other_files = OtherFiles{.hold_content = true}};

}  // namespace animaudit::rive
