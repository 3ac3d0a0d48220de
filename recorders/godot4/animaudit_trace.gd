# Writes a *.trace.jsonl for animaudit from a Skeleton3D of Godot 4.
extends RefCounted

var _file: FileAccess
var _skeleton: Skeleton3D
var _bones: Array[int] = []
# The line that waits for the skeleton's modifiers, which run after the frame's scripts.
var _waiting := {}
var _waiting_since := -1


# `header` has `rate` and `policy`, and may have the format's other keys. The bone `root` and all under it are recorded.
func start(path: String, skeleton: Skeleton3D, header: Dictionary, root: int = 0) -> Error:
	_file = FileAccess.open(path, FileAccess.WRITE)
	if _file == null:
		return FileAccess.get_open_error()
	_skeleton = skeleton
	_bones.clear()
	_add_bone(root)
	var line := {"trace": 1, "joints": [], "parents": []}
	for bone in _bones:
		line["joints"].append(skeleton.get_bone_name(bone))
		line["parents"].append(_bones.find(skeleton.get_bone_parent(bone)))
	line.merge(header, true)
	_write(line)
	# From Godot 4.3, the result of IK and other modifiers can be read only during this signal.
	if skeleton.has_signal("skeleton_updated"):
		skeleton.connect("skeleton_updated", _take_final_pose)
	return OK


# Call it once a frame, after animation and movement. `frame` has `t`, `state` and `position`, and may have the rest.
func record(frame: Dictionary) -> void:
	_flush()
	_waiting = {"facing": 0, "hits": [], "cancels": [], "displacement": [], "layers": [], "pose": _pose()}
	_waiting.merge(frame.duplicate(true), true)
	_waiting_since = -1 if frame.has("pose") else Engine.get_process_frames()


func finish() -> void:
	if is_instance_valid(_skeleton) and _skeleton.has_signal("skeleton_updated"):
		_skeleton.disconnect("skeleton_updated", _take_final_pose)
	_flush()
	_file.close()


func _take_final_pose() -> void:
	if _waiting_since == Engine.get_process_frames():
		_waiting["pose"] = _pose()


func _pose() -> Array:
	var places := []
	for bone in _bones:
		places.append((_skeleton.global_transform * _skeleton.get_bone_global_pose(bone)).origin)
	return places


func _flush() -> void:
	if not _waiting.is_empty():
		_write(_waiting)
	_waiting = {}
	_waiting_since = -1


# A trace lists a parent before its children, and Godot 4 need not number them so.
func _add_bone(bone: int) -> void:
	_bones.append(bone)
	for child in _skeleton.get_bone_children(bone):
		_add_bone(child)


func _write(line: Dictionary) -> void:
	_file.store_line(JSON.stringify(_plain(line)))


# JSON.stringify would write a Vector3 as a string.
func _plain(value: Variant) -> Variant:
	if value is Vector3:
		return [value.x, value.y, value.z]
	if value is Array:
		var items := []
		for item in value:
			items.append(_plain(item))
		return items
	if value is Dictionary:
		var fields := {}
		for key in value:
			fields[key] = _plain(value[key])
		return fields
	return value
