#include "oracles/model/engine/asset.hpp"

#include <fmt/core.h>

#include <cmath>

#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::engine {
namespace {

class EngineAsset final : public Asset {
 public:
  explicit EngineAsset(Contents contents) : contents_(std::move(contents)) {}

  Views views() const override { return {View::of(contents_)}; }
  void describe(Json& out) const override { out["parts"] = contents_.parts; }
  void list_contents(Json& out) const override { out["fields"] = contents_.fields.stored(); }

  std::string outline() const override {
    std::string lines;
    for (const std::string& part : contents_.parts) lines += part + "\n";
    return lines;
  }

  void sample(const SampleRequest& /*request*/, Json& /*out*/) const override {
    throw UserError("an engine's own clips are not posed; record a trace of the game, and sample that");
  }

  std::optional<std::string> snapshot(Json& summary) const override {
    describe(summary);
    return "";
  }

  FileResidue residue() const override { return {.parts = contents_.fields}; }

 private:
  Contents contents_;
};

}  // namespace

std::string Contents::add_part(std::string name) { return parts.emplace_back(std::move(name)) + ":"; }

void Budget::spend(const Value& value, std::size_t depth) {
  constexpr std::size_t most_values = 20'000'000;
  limit_depth(depth, value.line);
  spent_ += 1 + value.numbers.size();
  if (spent_ > most_values)
    throw io::ReadError(io::Fault::limit,
                        fmt::format("has more than {} values with its references followed", most_values));
}

Json scalar_of(const Value& value) {
  // Longer numbers are ids and hashes.
  constexpr double largest_float = 1e9;
  const auto number = value.kind == Value::Kind::word ? io::parse_number(value.text) : std::nullopt;
  if (!number || !(std::abs(*number) < largest_float)) return value.text;
  if (*number == std::floor(*number)) return static_cast<std::int64_t>(*number);
  return io::shortest(static_cast<float>(*number));
}

std::unique_ptr<Asset> make_asset(Contents contents) { return std::make_unique<EngineAsset>(std::move(contents)); }

Views missing_views(const std::string& why_not) { return {View::missing<Contents>(why_not)}; }

std::unique_ptr<Viewable> restore(const Json& summary, std::string_view /*bulk*/) {
  return make_asset({.parts = summary.at("parts").get<std::vector<std::string>>()});
}

}  // namespace animaudit::engine
