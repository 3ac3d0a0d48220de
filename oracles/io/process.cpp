#include "oracles/io/process.hpp"

// Boost 1.74's own headers use these without including them.
#include <algorithm>
#include <utility>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>

#include "oracles/io/platform.hpp"

namespace animaudit::process {
namespace {

/// Wide on Windows, whose narrow calls do not take UTF-8.
using NativeText = std::filesystem::path::string_type;

NativeText native(std::string_view text) { return platform::native_path(text).native(); }

}  // namespace

std::optional<std::string> program_path() {
  boost::system::error_code failure;
  const auto path = boost::dll::program_location(failure);
  if (failure) return std::nullopt;
  return platform::portable_path(path.native());
}

std::optional<std::string> find(const std::string& program) {
  const bool is_path = program.find('/') != std::string::npos;
  const auto file = is_path ? boost::filesystem::path(native(program)) : boost::process::search_path(native(program));
  boost::system::error_code failure;
  if (!boost::filesystem::is_regular_file(file, failure)) return std::nullopt;
  return platform::portable_path(file.native());
}

std::optional<int> run(const std::string& program, const std::vector<std::string>& arguments,
                       const std::vector<std::string>& settings, std::FILE* out, std::FILE* err) {
  namespace bp = boost::process;
  const auto file = bp::search_path(native(program));
  if (file.empty()) return std::nullopt;

  std::vector<NativeText> words(arguments.size());
  std::transform(arguments.begin(), arguments.end(), words.begin(), native);
  bp::basic_environment<NativeText::value_type> variables = bp::basic_native_environment<NativeText::value_type>();
  for (const std::string& setting : settings) {
    const std::size_t sign = setting.find('=');
    // Boost's operator[] reads past the end of any variable that is shorter than this one's name.
    variables.set(native(setting.substr(0, sign)), native(setting.substr(sign + 1)));
  }

  std::error_code failure;
  bp::child child(bp::exe(file.native()), bp::args(words), variables, bp::std_in<bp::null, bp::std_out> out,
                  bp::std_err > err, failure);
  if (!failure) child.wait(failure);
  if (failure) return std::nullopt;
  return child.exit_code();
}

}  // namespace animaudit::process
