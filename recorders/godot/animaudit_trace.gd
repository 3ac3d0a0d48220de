# Writes a *.trace.jsonl for animaudit from a Skeleton of Godot 3.
extends Reference

var _file := File.new()
var _skeleton: Skeleton
var _root: int


# `header` has `rate` and `policy`, and may have the format's other keys. The bone `root` and all under it are recorded.
func start(path: String, skeleton: Skeleton, header: Dictionary, root: int = 0) -> int:
	var error := _file.open(path, File.WRITE)
	if error != OK:
		return error
	_skeleton = skeleton
	_root = root
	var line := {"trace": 1, "joints": [], "parents": []}
	var bones := _bones()
	for bone in bones:
		line.joints.append(skeleton.get_bone_name(bone))
		line.parents.append(bones.find(skeleton.get_bone_parent(bone)))
	_write(line, header)
	return OK


# Call it once a frame, after animation and movement. `frame` has `t`, `state` and `position`, and may have the rest.
func record(frame: Dictionary) -> void:
	var line := {"facing": 0, "hits": [], "cancels": [], "displacement": [], "layers": [], "pose": []}
	for bone in _bones():
		line.pose.append((_skeleton.global_transform * _skeleton.get_bone_global_pose(bone)).origin)
	_write(line, frame)


func finish() -> void:
	_file.close()


func _bones() -> Array:
	var bones := [_root]
	for bone in range(_root + 1, _skeleton.get_bone_count()):
		if bones.has(_skeleton.get_bone_parent(bone)):
			bones.append(bone)
	return bones


func _write(line: Dictionary, more: Dictionary) -> void:
	for key in more:
		line[key] = more[key]
	_file.store_line(JSON.print(_plain(line)))


# JSON.print would write a Vector3 as a string.
func _plain(value):
	if value is Vector3:
		return [value.x, value.y, value.z]
	if not (value is Array or value is Dictionary):
		return value
	var copy = value.duplicate()
	for key in value if value is Dictionary else range(value.size()):
		copy[key] = _plain(value[key])
	return copy
