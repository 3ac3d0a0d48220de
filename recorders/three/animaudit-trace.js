// Writes a *.trace.jsonl for animaudit from a three.js scene. It imports nothing.

/**
 * @typedef {import('three').Object3D} Object3D
 * @typedef {import('three').AnimationAction} AnimationAction
 * @typedef {import('three').Vector3} Vector3
 *
 * @typedef {object} Header
 * @property {number} rate
 * @property {'procedural-loco' | 'root-motion' | 'hybrid'} policy
 * @property {Record<string, string>} [owners]
 * @property {Record<string, number | object>} [fades] seconds, or a fade in full as the format has it
 * @property {string} [actor]
 * @property {{name: string, from: string, to: string, radius: number}[]} [capsules]
 * @property {number} [overlap_tolerance]
 *
 * @typedef {object} Frame
 * @property {number} t
 * @property {string} state
 * @property {Vector3} position
 * @property {number} [facing] in degrees
 * @property {{owner: string, delta: Vector3}[]} [displacement]
 * @property {AnimationAction[]} [actions] each becomes a blend or an additive layer
 * @property {object[]} [layers] any others, as the format has them
 * @property {string[]} [hits]
 * @property {string[]} [cancels]
 * @property {number[]} [collider]
 * @property {string} [rig]
 * @property {string} [body]
 */

const additiveBlendMode = 2501;

/** @param {AnimationAction} action */
function layerOf(action) {
  const clip = action.getClip().name;
  // An action that was never played still says that its weight is 1.
  const weight = action.isScheduled() ? action.getEffectiveWeight() : 0;
  return {name: clip, kind: action.blendMode === additiveBlendMode ? 'additive' : 'blend', clip, weight};
}

export class TraceRecorder {
  /** @type {string[]} */
  #lines = [];
  /** @type {Object3D[]} */
  #joints = [];

  /**
   * @param {Object3D} root the root bone; it and every bone under it are recorded
   * @param {Header} header
   */
  constructor(root, header) {
    root.traverse((node) => {
      if (node === root || 'isBone' in node) this.#joints.push(node);
    });
    const parents = this.#joints.map((joint) => {
      let above = joint.parent;
      while (above && !this.#joints.includes(above)) above = above.parent;
      return above ? this.#joints.indexOf(above) : -1;
    });
    this.#write({trace: 1, joints: this.#joints.map((joint) => joint.name), parents, ...header});
  }

  /**
   * Call it once a frame, after the mixer and gameplay have both been updated.
   * @param {Frame} frame
   */
  record({position, displacement = [], actions = [], layers = [], ...rest}) {
    this.#joints[0]?.updateWorldMatrix(true, true);
    this.#write({
      facing: 0,
      hits: [],
      cancels: [],
      ...rest,
      position: position.toArray(),
      displacement: displacement.map(({owner, delta}) => ({owner, delta: delta.toArray()})),
      layers: [...actions.map(layerOf), ...layers],
      pose: this.#joints.map((joint) => joint.matrixWorld.elements.slice(12, 15)),
    });
  }

  /** The lines since the last call, to be appended to the file. */
  take() {
    return this.#lines.splice(0).join('');
  }

  /** @param {object} record */
  #write(record) {
    this.#lines.push(
      JSON.stringify(record, (_, value) => (typeof value === 'number' ? +value.toFixed(6) : value)) + '\n',
    );
  }
}
