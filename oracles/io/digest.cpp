#include "oracles/io/digest.hpp"

// The one-shot and EVP calls of OpenSSL 3 read its configuration and load providers, which costs each run milliseconds.
// So the build defines OPENSSL_SUPPRESS_DEPRECATED.
#include <openssl/sha.h>

#include <array>

#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::io {
namespace {

std::string finish_digest(SHA256_CTX& state) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Final(digest.data(), &state);
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex(2 * digest.size(), '0');
  for (std::size_t i = 0; i < digest.size(); ++i) {
    hex[2 * i] = digits[digest[i] >> 4U];
    hex[2 * i + 1] = digits[digest[i] & 15U];
  }
  return hex;
}

}  // namespace

std::string sha256(std::string_view bytes) {
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  return finish_digest(state);
}

std::string sha256_of(const Source& source, const std::string& path) {
  const EntryType type = source.stat(path).type;
  if (type == EntryType::folder) {
    std::string listing;
    for (const Entry& entry : source.list(path))
      if (entry.type == EntryType::file)
        listing += sha256_of(source, path::join(path, entry.name)) + "  " + entry.name + "\n";
    return sha256(listing);
  }
  if (type != EntryType::file) throw ReadError(Fault::unreadable, "is not a regular file");
  SHA256_CTX state;
  SHA256_Init(&state);
  const auto stream = source.open(path);
  std::array<char, 65'536> block;
  while (const std::size_t count = stream->read(block)) SHA256_Update(&state, block.data(), count);
  return finish_digest(state);
}

std::string sha256_of_any_checkout(const Source& source, const std::string& path) {
  // Git tells text in this way.
  constexpr std::size_t telling_head = 8000;
  if (peek(source, path, telling_head).find('\0') != std::string::npos) return sha256_of(source, path);
  std::string text = read_all(*source.open(path), source.stat(path).size);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at)
    if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at];
  return sha256(std::string_view(text).substr(0, kept));
}

}  // namespace animaudit::io
