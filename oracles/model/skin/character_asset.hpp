#pragma once

// The asset that every format of characters shares.

#include "oracles/model/skin/listing.hpp"
#include "oracles/model/skin/snapshot.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::skin {

/// A file that holds a character, unless it is too damaged to. `Faults` is its format's own view of what is wrong.
template <class Faults>
class CharacterAsset final : public Asset {
 public:
  CharacterAsset(Faults faults, std::optional<Character> character, Residue residue, const LoadOptions& options,
                 std::optional<Import> import = std::nullopt)
      : faults_(std::move(faults)), residue_(std::move(residue)) {
    if (character) views_.emplace(std::move(*character), options, std::move(import));
  }

  Views views() const override {
    Views all = views_ ? views_->views() : CharacterViews::missing("the file is damaged");
    all.push_back(View::of(faults_));
    return all;
  }

  void describe(Json& out) const override {
    if (views_) views_->describe(out);
  }
  void list_contents(Json& out) const override {
    if (views_) list_character(views_->character(), out);
  }
  std::string outline() const override { return views_ ? views_->outline() : ""; }
  void sample(const SampleRequest& request, Json& out) const override {
    if (views_) views_->sample(request, out);
  }
  std::optional<std::string> snapshot(Json& summary) const override {
    return views_ ? write_snapshot(*views_, summary) : std::nullopt;
  }

  FileResidue residue() const override { return {residue_}; }

 private:
  Faults faults_;
  Residue residue_;
  std::optional<CharacterViews> views_;
};

}  // namespace animaudit::skin
