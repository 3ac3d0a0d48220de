#pragma once

namespace animaudit::test {

/// Over one second its x goes from 0 to 10 in a straight line, and its y from 0 to 8 with level ends.
inline constexpr const char* sliding_box_fbx_6 = R"(; FBX 6.1.0 project file
FBXHeaderExtension: { FBXVersion: 6100 }
Objects: {
  Model: "Model::Box", "Mesh" {
    Properties60: { Property: "Lcl Translation", "Lcl Translation", "A+",0,0,5 }
    Vertices: 0,0,0,1,0,0
    ,0,1,0
    PolygonVertexIndex: 0,1,-3
  }
}
Connections: { Connect: "OO", "Model::Box", "Model::Scene" }
Takes: {
  Take: "Slide" {
    LocalTime: 0,46186158000
    Model: "Model::Box" {
      Channel: "Transform" {
        Channel: "T" {
          Channel: "X" { Default: 0 Key: 0,0,L,46186158000,10,L }
          Channel: "Y" { Default: 0 Key: 0,0,U,s,0,0,n,46186158000,8,C,n }
          Channel: "Z" { Default: 5 }
        }
      }
    }
  }
}
)";

}  // namespace animaudit::test
