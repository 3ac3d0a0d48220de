#include "oracles/project/calls/decoders.hpp"

#include "oracles/code/signature.hpp"

namespace animaudit::project {

Use decoder_in(const code::Value& decoder) {
  bool unzips = false;
  bool gunzips = false;
  bool picks = false;
  std::vector<std::string> prefixes;
  for (const code::Node* node : decoder.node->file->nodes) {
    if (node != decoder.node && !node->is_within(*decoder.node)) continue;
    unzips |= node->name == "decodeZip";
    gunzips |= node->name == "decodeGZip";
    picks |= node->label == "filePicker";
    const code::Node* prefix =
        node->is_call() && code::callee_name(*node) == "startsWith" ? code::positional_argument(*node, 0) : nullptr;
    if (prefix != nullptr && prefix->form == code::Form::text) prefixes.push_back(prefix->name);
  }
  Use use{.action = Use::Action::supplies, .kind = kinds::decoder};
  if (unzips == gunzips) return use;
  if (gunzips || !picks) {
    use.type = gunzips ? decoders::gzip : decoders::first_member;
  } else if (!prefixes.empty()) {
    use.type = decoders::picker;
    use.steps = std::move(prefixes);
  }
  return use;
}

}  // namespace animaudit::project
