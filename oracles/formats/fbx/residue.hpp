#pragma once

// What an FBX holds beside its skeleton, its skin and the keys on those.

#include "oracles/asset/file_residue.hpp"
#include "oracles/asset/load_options.hpp"
#include "oracles/formats/fbx/scene.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::fbx {

/// Gives the character that was baked from `scene` its looks and the residue of its nodes, and returns that of the
/// file. Throws SyntaxError and io::ReadError.
FileResidue read_residue(const Scene& scene, const io::Source& source, const std::string& path,
                         const LoadOptions& options, skin::Character& character);

/// All but the shaders, of which the mesh has `shader_count`. Throws SyntaxError and io::ReadError.
skin::Look read_layers(const Scene& scene, const Mesh& mesh, std::size_t shader_count);

}  // namespace animaudit::fbx
