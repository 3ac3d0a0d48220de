#pragma once

// A source as it would be after some edits.

#include <functional>

#include "oracles/io/source.hpp"
#include "repairs/repair.hpp"

namespace animaudit::repairs {

class EditedSource final : public io::Source {
 public:
  using Open = std::function<std::unique_ptr<io::Stream>()>;

  explicit EditedSource(const io::Source& inner) : inner_(inner) {}
  /// The caller keeps `files` alive.
  EditedSource(const io::Source& inner, const Files& files);

  void put(const std::string& path, std::uint64_t size, Open open) { files_[path] = {size, std::move(open)}; }
  void remove(const std::string& path) { files_[path] = {}; }
  void restore(const std::string& path) { files_.erase(path); }

  io::Entry stat(const std::string& path) const override;
  std::vector<io::Entry> list(const std::string& folder) const override;
  std::unique_ptr<io::Stream> open(const std::string& path) const override;
  std::string identity(const std::string& path) const override { return inner_.identity(path); }

 private:
  struct File {
    std::uint64_t size = 0;
    Open open;  ///< empty for one that is gone
  };

  const io::Source& inner_;
  std::map<std::string, File> files_;
};

}  // namespace animaudit::repairs
