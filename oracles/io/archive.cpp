#include "oracles/io/archive.hpp"

#include <zip.h>

#include <cstring>

#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"

namespace animaudit::io {

/// Gives libzip the bytes of a Stream.
struct Archive::Feed {
  std::unique_ptr<Stream> stream;
  std::uint64_t size = 0;
  std::uint64_t position = 0;
  zip_error_t error{};

  static zip_int64_t call(void* feed, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    Feed& self = *static_cast<Feed*>(feed);
    try {
      return self.answer(data, length, command);
    } catch (const std::exception&) {
      zip_error_set(&self.error, ZIP_ER_READ, 0);
      return -1;
    }
  }

  zip_int64_t answer(void* data, zip_uint64_t length, zip_source_cmd_t command) {
    switch (command) {
      case ZIP_SOURCE_READ: {
        const std::size_t count = stream->read({static_cast<char*>(data), length});
        position += count;
        return static_cast<zip_int64_t>(count);
      }
      case ZIP_SOURCE_SEEK: {
        const zip_int64_t target = zip_source_seek_compute_offset(position, size, data, length, &error);
        if (target < 0) return -1;
        position = static_cast<std::uint64_t>(target);
        stream->seek(position);
        return 0;
      }
      case ZIP_SOURCE_STAT: {
        auto* facts = static_cast<zip_stat_t*>(data);
        facts->size = size;
        facts->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      }
      case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(position);
      case ZIP_SOURCE_ERROR: return zip_error_to_data(&error, data, length);
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      default: return 0;
    }
  }
};

class Archive::MemberStream final : public Stream {
 public:
  MemberStream(std::shared_ptr<const Archive> archive, const Member& member)
      : archive_(std::move(archive)), left_(member.size) {
    const std::scoped_lock lock(archive_->mutex_);
    file_ = zip_fopen_index(archive_->zip_, member.index, 0);
    if (file_ == nullptr) fail(zip_strerror(archive_->zip_));
  }
  MemberStream(const MemberStream&) = delete;
  MemberStream& operator=(const MemberStream&) = delete;
  ~MemberStream() override {
    const std::scoped_lock lock(archive_->mutex_);
    zip_fclose(file_);
  }

  std::size_t read(std::span<char> buffer) override {
    const std::scoped_lock lock(archive_->mutex_);
    std::size_t filled = 0;
    while (filled < buffer.size()) {
      const zip_int64_t count = zip_fread(file_, buffer.data() + filled, buffer.size() - filled);
      if (count < 0) fail(zip_file_strerror(file_));
      if (count == 0) break;
      filled += static_cast<std::size_t>(count);
    }
    if (filled > left_) throw ReadError(Fault::limit, "inflates to more than the size that its archive declares");
    left_ -= filled;
    return filled;
  }

 private:
  [[noreturn]] static void fail(const char* cause) {
    throw ReadError(Fault::unreadable, std::string("cannot be unpacked: ") + cause);
  }

  std::shared_ptr<const Archive> archive_;
  zip_file_t* file_ = nullptr;
  std::uint64_t left_;
};

Archive::Archive(const Source& source, const std::string& path) : feed_(std::make_unique<Feed>()) {
  // Only members are held in memory, so the archive itself may have any size.
  feed_->size = Input(source, path, {.file_bytes = UINT64_MAX}).size();
  feed_->stream = source.open(path);
  zip_error_t error{};
  zip_source_t* feed = zip_source_function_create(Feed::call, feed_.get(), &error);
  if (feed == nullptr) throw std::bad_alloc();
  zip_ = zip_open_from_source(feed, ZIP_RDONLY, &error);
  if (zip_ == nullptr) {
    zip_source_free(feed);
    const bool lacks_directory = zip_error_code_zip(&error) == ZIP_ER_NOZIP && peek(source, path, 2) == "PK";
    const std::string cause = lacks_directory ? "it is cut short" : zip_error_strerror(&error);
    zip_error_fini(&error);
    throw ReadError(Fault::unreadable, "cannot be opened as a ZIP archive: " + cause);
  }
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip_, 0));
  for (zip_uint64_t index = 0; index < count; ++index) {
    zip_stat_t facts;
    if (zip_stat_index(zip_, index, 0, &facts) == 0 && !std::string_view(facts.name).ends_with('/'))
      members_.emplace(facts.name, Member{index, facts.size, facts.comp_size});
  }
}

Archive::~Archive() { zip_discard(zip_); }

Entry Archive::stat(const std::string& name) const {
  const auto found = members_.find(name);
  if (found == members_.end()) return {.name = name};
  return {.name = name, .type = EntryType::file, .size = found->second.size, .packed_size = found->second.packed_size};
}

std::unique_ptr<Stream> Archive::open(const std::string& name) const {
  const auto found = members_.find(name);
  if (found == members_.end()) throw ReadError(Fault::unreadable, "does not exist");
  return std::make_unique<MemberStream>(shared_from_this(), found->second);
}

std::string write_archive(const std::map<std::string, std::string>& members) {
  const auto require = [](bool holds) {
    if (!holds) throw std::bad_alloc();  // all of it happens in memory
  };
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_t* archive = buffer ? zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr) : nullptr;
  require(archive != nullptr);
  zip_source_keep(buffer.get());
  for (const auto& [name, bytes] : members) {
    const zip_int64_t index = zip_file_add(archive, name.c_str(),
                                           zip_source_buffer(archive, bytes.data(), bytes.size(), 0), ZIP_FL_ENC_UTF_8);
    require(index >= 0);
    constexpr zip_uint16_t first_of_1980 = 0x21;
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
    zip_file_set_dostime(archive, static_cast<zip_uint64_t>(index), 0, first_of_1980, 0);
  }
  zip_stat_t facts{};
  require(zip_close(archive) == 0 && zip_source_stat(buffer.get(), &facts) == 0 && zip_source_open(buffer.get()) == 0);
  std::string bytes(facts.size, '\0');
  require(zip_source_read(buffer.get(), bytes.data(), bytes.size()) >= 0);
  zip_source_close(buffer.get());
  return bytes;
}

}  // namespace animaudit::io
