"""Writes one clip in each layout that research code uses, and prints its figures, with plain numpy."""

import json

import numpy as np

FPS = 20
PARENTS = [-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19]
LEFT = {1: (0.07, -0.09, 0), 4: (0.03, -0.38, 0), 7: (0, -0.4, 0), 10: (0, -0.06, 0.12), 13: (0.08, 0.12, 0),
        16: (0.1, 0.03, 0), 18: (0.26, 0, 0), 20: (0.25, 0, 0)}
OFFSETS = np.zeros((22, 3))
for joint, height in {3: 0.11, 6: 0.14, 9: 0.06, 12: 0.21, 15: 0.09}.items():
    OFFSETS[joint, 1] = height
for joint, offset in LEFT.items():
    OFFSETS[joint], OFFSETS[joint + 1] = offset, np.multiply(offset, (-1, 1, 1))


def matrices_of(angles):
    size = np.linalg.norm(angles, axis=-1)[..., None, None]
    skew = np.cross(np.eye(3), angles[..., None, :]) / np.maximum(size, 1e-12)
    return np.eye(3) + np.sin(size) * skew + (1 - np.cos(size)) * skew @ skew


def joints_of(matrices, root):
    world, places = matrices.copy(), np.repeat(root[:, None], 22, axis=1)
    for joint, parent in list(enumerate(PARENTS))[1:]:
        world[:, joint] = world[:, parent] @ matrices[:, joint]
        places[:, joint] = places[:, parent] + world[:, parent] @ OFFSETS[joint]
    return places


def features_of(joints, yaw):
    """The root's turn and step, its height, and the other joints as seen from it. The rest is not read."""
    unturn = matrices_of(np.outer(-yaw, (0, 1, 0)))
    ground = joints[:, 0] * (1, 0, 1)
    features = np.zeros((len(joints), 263))
    features[:-1, 0] = -np.diff(yaw) / 2
    features[:-1, 1:3] = np.einsum("tij,tj->ti", unturn[1:], np.diff(ground, axis=0))[:, [0, 2]]
    features[:, 3] = joints[:, 0, 1]
    features[:, 4:67] = np.einsum("tij,tkj->tki", unturn, joints[:, 1:] - ground[:, None]).reshape(-1, 63)
    return features


def figures_of(joints):
    feet = joints[:, [10, 11]]
    speed = np.linalg.norm(np.diff(feet[..., [0, 2]], axis=0), axis=-1) * FPS
    smooth = np.stack([np.convolve(foot, np.ones(5) / 5, "same") for foot in speed.T], axis=1)
    down = (feet[1:, :, 1] < 0.05) & (feet[:-1, :, 1] < 0.05)
    lowest = joints[..., 1].min(axis=1)
    return {"skating_ratio": (down & (speed > 0.5) & (smooth > 0.5)).any(axis=1).mean(),
            "penetration": np.where(lowest < -0.005, -lowest, 0).mean(),
            "floating": np.where(lowest > 0.005, lowest, 0).mean(),
            "jerk": np.linalg.norm(np.diff(joints, 3, axis=0), axis=-1).mean() * FPS**3}


time = np.arange(60) / FPS
yaw = 0.4 * time
angles = np.zeros((60, 22, 3))
angles[:, 0, 1] = yaw
angles[:, 1, 0], angles[:, 2, 0] = 0.2 * np.sin(4 * time), -0.2 * np.sin(4 * time)
angles[:, 4:6, 0] = 0.15
angles[:, 16, 2], angles[:, 17, 2] = -1.2 + 0.2 * np.sin(3 * time), 1.2
root = np.stack([0.1 * time, 0.94 + 0.06 * np.sin(2 * time), 0.6 * time], axis=1)
matrices = matrices_of(angles)
joints = joints_of(matrices, root)
noisy = joints + np.random.default_rng(1).normal(0, 0.02, joints.shape)
features = features_of(joints, yaw)
layouts = {"joints": joints, "flat": joints.reshape(60, 66), "time-last": joints.transpose(1, 2, 0)[None],
           "batch": np.stack([joints, noisy]), "features": features, "noisy": noisy,
           "normalised": (features - features.mean(axis=0)) / (features.std(axis=0) + 1e-9),
           "angles": angles, "matrices": matrices, "rows": matrices[:, :, :2].reshape(60, 22, 6),
           "columns": matrices.swapaxes(2, 3)[:, :, :2].reshape(60, 132), "interleaved": matrices[..., :2].reshape(60, 22, 6)}
for name, array in layouts.items():
    np.save(name, array)
np.savez("smplx", global_orient=angles[:, 0], body_pose=angles[:, 1:].reshape(60, 63), transl=root - [0.0031, -0.3514, 0.0120])
np.savez("aist", smpl_poses=np.pad(angles.reshape(60, 66), ((0, 0), (0, 6))), smpl_scaling=[90.0],
         smpl_trans=90 * (root - [-0.0018, -0.2233, 0.0282]))
error = noisy - joints
local = error - error[:, :1]
centred, target = noisy - noisy.mean(axis=1, keepdims=True), joints - joints.mean(axis=1, keepdims=True)
u, sizes, vt = np.linalg.svd(centred.swapaxes(1, 2) @ target)
assert (np.linalg.det(u @ vt) > 0).all()
aligned = centred @ u @ vt * (sizes.sum(axis=1) / (centred**2).sum(axis=(1, 2)))[:, None, None]
print(json.dumps({"wrist": joints[40, 20].tolist(), "root": root[40].tolist(), "figures": figures_of(joints),
                  "mpjpe": np.linalg.norm(error, axis=-1).mean(),
                  "mpjpe_local": np.linalg.norm(local, axis=-1).mean(),
                  "pa_mpjpe": np.linalg.norm(aligned - target, axis=-1).mean(),
                  "accel_error": np.linalg.norm(np.diff(local, 2, axis=0), axis=-1).mean() * FPS**2}))
