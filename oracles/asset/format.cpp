#include "oracles/asset/format.hpp"

#include <new>

namespace animaudit {

LoadedFile::LoadedFile(const io::Source& source, const std::string& path, const Format& format,
                       const LoadOptions& options)
    : format_(&format), kind_{std::string(format.kind)} {
  try {
    std::unique_ptr<Asset> asset = format.read(source, path, options);
    if (options.is_compared && !is_damaged(asset->views())) residue_ = asset->residue();
    asset_ = std::move(asset);
  } catch (const io::ReadError& error) {
    state_.failure = error;
  } catch (const std::bad_alloc&) {
    state_.failure.emplace(io::Fault::limit, "needs more memory than there is");
  }
}

Views LoadedFile::views() const {
  Views all = asset_               ? asset_->views()
              : format_ != nullptr ? format_->missing_views("the file cannot be read")
                                   : Views{};
  if (residue_) all.push_back(View::of(*residue_));
  all.push_back(View::of(state_));
  all.push_back(asset_ ? View::of(kind_) : View::missing<AssetKind>("the file cannot be read"));
  return all;
}

}  // namespace animaudit
