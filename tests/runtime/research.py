"""Writes the files of research code into the working directory, with Python's own pickle, numpy and joblib."""
import collections
import math
import os
import pickle
import struct
import sys
import types
import zipfile

import joblib
import numpy as np

FRAMES = 60
time = np.arange(FRAMES) / 30


def standing(beat=4.0, swing=0.4):
    """SMPL's parameters of one who stands on the floor of a Y-up world, and swings both arms."""
    poses = np.zeros((FRAMES, 24, 3))
    poses[:, 16, 2], poses[:, 17, 2] = -0.9 + swing * np.sin(beat * time), 0.9 - swing * np.sin((beat + 1) * time)
    return {"poses": poses.reshape(FRAMES, 72), "trans": np.tile([0, 0.93 + 0.2233, 0], (FRAMES, 1)),
            "mocap_framerate": np.float64(30), "gender": "neutral"}


def dump(name, value, protocol=4):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "wb") as file:
        pickle.dump(value, file, protocol)


def save(name, clip, **changes):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    np.savez(name, **{**clip, **changes})


def torch_save(name, clip):
    """Torch is too large to install, so this writes its archive: both tensors are views of one storage."""
    torch, utils = types.ModuleType("torch"), types.ModuleType("torch._utils")
    torch.DoubleStorage = type("DoubleStorage", (), {"__module__": "torch"})
    utils._rebuild_tensor_v2 = type("_rebuild_tensor_v2", (), {"__module__": "torch._utils"})
    sys.modules.update({"torch": torch, "torch._utils": utils})
    storage = np.hstack([clip["poses"], clip["trans"]])

    class Tensor:
        def __init__(self, offset, width):
            self.view = offset, (len(storage), width), (75, 1)

        def __reduce__(self):
            return utils._rebuild_tensor_v2, (torch, *self.view, False, collections.OrderedDict())

    with zipfile.ZipFile(name, "w") as archive:
        with archive.open("a/data.pkl", "w") as file:
            pickler = pickle.Pickler(file, 2)
            pickler.persistent_id = lambda o: ("storage", torch.DoubleStorage, "0", "cpu", 0) if o is torch else None
            pickler.dump({**clip, "poses": Tensor(0, 72), "trans": Tensor(72, 3)})
        archive.writestr("a/data/0", storage.tobytes())


class Trap:
    def __init__(self, name):
        self.name = name

    def __reduce__(self):
        return open, (self.name, "w")


def containers():
    clip = standing()
    save("plain.npz", clip)
    os.mkdir("same")
    for protocol in range(6):
        dump(f"same/protocol-{protocol}.pkl", {**clip, "poses": np.asfortranarray(clip["poses"])}, protocol)
    for packer in (0, "zlib", "gzip", "bz2", "xz", "lzma", "lz4"):
        joblib.dump(clip, f"same/joblib-{packer}.pkl", compress=packer)
    np.save("same/dict.npy", clip)
    dump("same/lists.pkl", {**clip, "poses": clip["poses"].tolist(), "trans": list(clip["trans"])})
    torch_save("same/torch.pt", clip)
    for protocol in (0, 1):
        dump(f"tuples/named-{protocol}.pkl", ("walk", clip), protocol)
        dump(f"tuples/pair-{protocol}.pkl", (clip, 1), protocol)
    dump("trap.pkl", {"extra": Trap("sprung"), **clip})
    dump("other-trap.pkl", {"extra": Trap("other"), **clip})
    dump("weights.pkl", {"pose.weight": np.full((64, 263), np.nan), "pose.bias": np.zeros(64)})
    dump("search/tracked.pkl", {"made_by": "torch.nn", **clip})
    dump("search/weights.pkl", {"pose.weight": np.zeros((64, 263)), "pose.bias": np.zeros(64)})
    dump("search/class.pkl", Trap(clip), 0)
    dump("search/masked.pkl", {**clip, "poses": np.ma.array(clip["poses"])})
    dump("vocabulary.pkl", {str(i): i for i in range(500)})
    dump("latent.pkl", {"global_orient": np.zeros((9, 3)), "body_pose": np.zeros((9, 32))})
    circle = dict(clip)
    circle["itself"] = circle
    dump("circle.pkl", circle)
    bomb = [0.5]
    for _ in range(60):
        bomb = [bomb, bomb]
    dump("bomb.pkl", bomb)


def layouts():
    clip = standing()
    popped = clip["poses"].copy()
    popped[30, 16 * 3] += 2
    track = lambda poses: {"pose_world": poses, "trans_world": 0 * clip["trans"], "pose": poses, "trans": clip["trans"]}
    joblib.dump({np.int64(0): track(clip["poses"]), np.int64(7): track(popped)}, "wham.pkl")
    eye = np.eye(3)
    person = {"global_orient": eye[None], "body_pose": np.tile(eye, (23, 1, 1))}
    order = lambda frame: [2, 1] if 5 <= frame < 15 else [1]
    people = {f"img/{frame}.jpg": {"time": frame, "tid": order(frame), "smpl": [person] * len(order(frame)),
                                   "camera": [np.array([tid, 0.0, 5]) for tid in order(frame)]}
              for frame in range(20)}
    joblib.dump(people, "people.pkl")
    people["img/19.jpg"]["camera"] = []
    joblib.dump(people, "no-camera.pkl")
    joblib.dump({0: {**track(clip["poses"]), "frame_ids": np.r_[0:20, 30:70]}}, "lost.pkl")
    robot = {"root_pos": clip["trans"], "root_rot": np.tile([0, 0, 0, 1.0], (FRAMES, 1)), "dof_pos": popped[:, 48:54],
             "fps": 30, "local_body_pos": None}
    dump("robot.pkl", robot)
    dump("own.pkl", {"a": {"theta": clip["poses"], "root": clip["trans"]}, "b": {"theta": popped, "root": clip["trans"]}})
    bad = {**clip, "poses": popped}
    dump("nested.pkl", {1: {**clip, "refined": bad}, "1": bad, "other": {"theta": popped}})
    save("batch.npz", clip, poses=[clip["poses"], popped], trans=[clip["trans"]] * 2)
    save("sunk.npz", clip, trans=clip["trans"] - [0, 0.3, 0])
    save("floating.npz", clip, trans=clip["trans"] + [0, 0.4, 0])
    save("camera.npz", clip, poses=clip["poses"] + np.eye(72)[0] * math.pi, trans=clip["trans"] + [0, 0, 5])
    spiked = clip["poses"].copy()
    spiked[30, 19 * 3 + 1] += math.radians(9)
    save("spike.npz", clip, poses=spiked)
    save("gliding.npz", clip, poses=0 * popped, trans=clip["trans"] + time[:, None] * [1, 0, 0])
    save("stutter.npz", clip, poses=standing(3, 1.5)["poses"][np.arange(FRAMES) // 5 * 5])


def versions():
    shaken = lambda clip, seed, size: clip["poses"] + np.random.default_rng(seed).normal(0, size, (FRAMES, 72))
    for take in range(7):
        clip = standing(3 + 0.4 * take)
        old = shaken(clip, take, 0.002)
        save(f"old/{take}.npz", clip, poses=old)
        save(f"mixed/{take}.npz", clip, poses=shaken(clip, take, 0.0015 if take < 4 else 0.003))
        save(f"ruined/{take}.npz", clip, poses=shaken(clip, take, 0.0015 if take else 0.05))
        save(f"statue/{take}.npz", clip, poses=old[:1].repeat(FRAMES, 0))
        save(f"alike/{take}.npz", clip, poses=shaken(standing(3), take, 0.002))
        save(f"head/{take}.npz", clip, poses=old + (take == 0) * 3 * np.eye(72)[15 * 3 + 1])
        save(f"slow/{take}.npz", clip, poses=old, mocap_framerate=10)
        save(f"broken/{take}.npz", clip, poses=old * (1 if take else np.nan))
        save(f"upturned/{take}.npz", clip, poses=old + (take == 0) * math.pi * np.eye(72)[0])
        save(f"short/{take}.npz", clip, poses=old[:FRAMES if take else 2], trans=clip["trans"][:FRAMES if take else 2])


def markers():
    names = ["LASI", "RASI", "LKNE", "RKNE", "LTOE", "R.Toe.Tip", "CLAV", "LKneeAngles"]
    rest = [(0, 120, 950), (0, -120, 950), (0, 120, 500), (0, -120, 500), (120, 120, 30), (120, -120, 30), (0, 0, 1400)]
    points = np.zeros((FRAMES, 8, 4))
    points[:, :7, :3] = np.array(rest) + time[:, None, None] * [900, 0, 0]
    points[:, 7, 0] = np.where(time < 1, 10, 900)

    def c3d(name, points):
        def texts(key, items):
            body = bytes([255, 2, 12, len(items)]) + b"".join(item.encode().ljust(12) for item in items) + b"\0"
            return bytes([len(key), 1]) + key + struct.pack("<H", len(body) + 2) + body
        parameters = b"\1\x50\1\x54\5\xffPOINT\3\0\0" + texts(b"LABELS", names) + texts(b"ANGLES", names[7:])
        header = struct.pack("<BBHHHHHfHHf", 2, 0x50, len(names), 0, 1, FRAMES, 0, -1, 3, 0, 30)
        with open(name, "wb") as file:
            file.write(header.ljust(512, b"\0") + parameters.ljust(512, b"\0") + points.astype("<f4").tobytes())

    c3d("glide.c3d", points)
    flicker, legs = points.copy(), points.copy()
    flicker[np.arange(FRAMES) % 10 > 0, 2, 3] = -1
    c3d("flicker.c3d", flicker)
    legs[30:, 2:6] = legs[29, 2:6]
    c3d("legs.c3d", legs)
    points[30:, 6] = points[29, 6]
    c3d("stuck.c3d", points)


def seeds():
    """Small ones, for the fuzzer."""
    clip = {"poses": np.zeros((2, 72), "f2"), "trans": np.ones((2, 3)), "names": ["a", "b"], "extra": Trap("sprung")}
    for protocol in (0, 2, 5):
        dump(f"{protocol}.pkl", {np.int64(1): clip, (1, 2): [None, True, 1.5, 2**70]}, protocol)
    np.save("dict", {"motion": np.zeros((2, 22, 3, 2), "f2"), "lengths": [1, 2]})
    joblib.dump({"a": {"root_pos": clip["trans"], "root_rot": np.ones((2, 4)), "dof_pos": np.ones((2, 2))},
                 "b": np.array([None, {}])}, "joblib.pkl")
    joblib.dump(clip, "packed.pkl", compress=3)
    person = {"global_orient": np.eye(3, dtype="f2")[None], "body_pose": np.zeros(69, "f2")}
    dump("people.pkl", {"0": {"time": 0, "tid": [1], "camera": [[0, 0, 1]], "smpl": [person]}})
    torch_save("torch.pt", {"poses": np.zeros((2, 72)), "trans": clip["trans"]})


globals()[sys.argv[1]]()
