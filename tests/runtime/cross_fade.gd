# Records a cross-fade by Godot's own AnimationTree. With "twice", the extracted root motion also moves the skeleton.
extends SceneTree

const RATE := 60.0
var body := Spatial.new()
var skeleton := Skeleton.new()
var tree := AnimationTree.new()


func _clip(speed: float, swing: float) -> Animation:
	var clip := Animation.new()
	clip.length = 2
	for bone in ["root", "arm"]:
		var track := clip.add_track(Animation.TYPE_TRANSFORM)
		clip.track_set_path(track, "skeleton:" + bone)
		for key in range(121):
			var time: float = key / RATE
			var place := Vector3(0, 0, speed * time) if bone == "root" else Vector3.ZERO
			var turn := Quat(Vector3.RIGHT, swing * sin(4 * time) if bone == "arm" else 0.0)
			clip.transform_track_insert_key(track, time, place, turn, Vector3.ONE)
	return clip


func _build() -> void:
	skeleton.name = "skeleton"
	for bone in [["root", Vector3.ZERO], ["arm", Vector3(0.2, 1.4, 0)], ["hand", Vector3(0, -0.6, 0)]]:
		var index := skeleton.get_bone_count()
		skeleton.add_bone(bone[0])
		skeleton.set_bone_parent(index, index - 1)
		skeleton.set_bone_rest(index, Transform(Basis(), bone[1]))
	var player := AnimationPlayer.new()
	player.name = "player"
	var graph := AnimationNodeBlendTree.new()
	graph.add_node("fade", AnimationNodeBlend2.new())
	for side in [["walk", 1.2, 0.4, 0], ["lunge", 2.5, -1.0, 1]]:
		player.add_animation(side[0], _clip(side[1], side[2]))
		var node := AnimationNodeAnimation.new()
		node.animation = side[0]
		graph.add_node(side[0], node)
		graph.connect_node("fade", side[3], side[0])
	graph.connect_node("output", 0, "fade")
	tree.tree_root = graph
	tree.anim_player = "../player"
	tree.root_motion_track = "skeleton:root"
	tree.process_mode = AnimationTree.ANIMATION_PROCESS_MANUAL
	for child in [skeleton, player, tree]:
		body.add_child(child)
	root.add_child(body)
	tree.active = true


func _idle(_delta: float) -> bool:
	quit()
	_build()
	var recorder = load("res://animaudit_trace.gd").new()
	recorder.start("res://godot.trace.jsonl", skeleton, {"rate": RATE, "policy": "root-motion", "fades": {"lunge": 0.25}})
	for frame in range(90):
		var weight := clamp((frame - 40) / 15.0, 0, 1)
		tree["parameters/fade/blend_amount"] = weight
		tree.advance(1 / RATE)
		var delta := tree.get_root_motion_transform().origin
		body.translation += delta
		if "twice" in OS.get_cmdline_args():
			skeleton.translation += delta
		recorder.record({
			"t": frame / RATE, "state": "walk" if frame < 40 else "lunge", "position": body.translation,
			"displacement": [{"owner": "root-motion", "delta": delta}],
			"layers": [
				{"name": "walk", "kind": "blend", "clip": "walk", "weight": 1 - weight},
				{"name": "lunge", "kind": "blend", "clip": "lunge", "weight": weight},
			],
		})
	recorder.finish()
	return true
