#include "oracles/asset/format.hpp"

#include <new>

namespace animaudit {

LoadedFile::LoadedFile(const io::Source& source, const std::string& path, const Format& format,
                       const LoadOptions& options)
    : format_(&format), kind_{std::string(format.kind)} {
  try {
    asset_ = format.read(source, path, options);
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
  all.push_back(View::of(state_));
  all.push_back(asset_ ? View::of(kind_) : View::missing<AssetKind>("the file cannot be read"));
  return all;
}

}  // namespace animaudit
