// Everything that a simulation keeps in flat memory.
import type { Inertia, MAX_POINTS, Rotation, Spin, Vector } from '#dimension/algebra.js';
import type { i32, Ref, Run, Struct } from '../../wide/kernel/dialect.js';
import type { List } from '../../wide/kernel/list.js';

/** A velocity, a small displacement, or a force with a torque. */
export interface Motion extends Struct {
  linear: Vector;
  angular: Spin;
}

export interface Pose extends Struct {
  position: Vector;
  rotation: Rotation;
}

export interface Aabb extends Struct {
  min: Vector;
  max: Vector;
}

export interface BodySim extends Struct {
  // What a pass over the constraints needs comes first, in one stretch.
  velocity: Motion;
  /** 0 for what cannot be pushed. */
  inverseMass: number;
  /** How far it has come since the frame began. */
  move: Motion;
  /** In world axes. */
  inverseInertia: Inertia;

  /** The velocity that the last substep ended with. */
  before: Motion;
  /** The shares of its velocities that damping leaves in a substep. */
  linearKept: number;
  angularKept: number;
  /** Its contacts were found for a `move` of `pathStart + time * path`. They hold within `leeway` of it, until `expiry`. */
  path: Motion;
  pathStart: Motion;
  leeway: number;
  expiry: number;
  /** A turn of one radian changes its outline by no more than this. */
  lever: number;
  /** Whether each substep needs its `pose`. */
  isTracked: boolean;
  /** Whether it is in the simulation's list of those whose contacts must be found again. */
  isStale: boolean;

  /** Of its centre of mass, when it had come as far as `located`. */
  pose: Pose;
  /** The position of its collider, from which `pose.position` follows between frames. */
  origin: Vector;
  /** The host's number for it, and whether it has just one collider. */
  slot: i32;
  isPlain: boolean;
  located: Motion;
  /** The time in this frame of its last impact. Its path is real only from then on. */
  clock: number;
  /** From gravity and `load`. */
  acceleration: Motion;
  /** The length that scales its tolerances. */
  unit: number;
  /** Its angular speed when the frame began. */
  startSpin: number;

  kind: i32;
  /** Rises in the order added. All is done in that order, so that no result depends on where a record lies. */
  serial: number;
  hash: i32;
  /** By shape, and then by index. */
  pieces: List<Piece>;
  joints: List<Joint>;

  /** Its place in the list of awake bodies, or -1. */
  awakeIndex: i32;
  /** A body that is not dynamic is awake while it moves, and for one step after a change. */
  isAwake: boolean;
  /** Whether the user has put it where it is, which may be inside the ground. */
  isPlaced: boolean;
  /** Whether something bore it in the last frame, so that it is not expected to fall, and whether something does in this. */
  isSupported: boolean;
  isPressed: boolean;
  restTime: number;
  /** At level 1 it takes `substeps`, and at each level twice as many as at the one below. */
  level: i32;
  lastLevel: i32;
  /** How far its constraints give at level 0, in units of what is allowed: lately, now, and under what may come. */
  strain: number;
  peakStrain: number;
  comingStrain: number;
  /** The mass of the heaviest body that joints tie it to, however far along them. 0 if that has to be found again. */
  burden: number;
  /** Whether they tie it to very many. It is found along with the burden. */
  isInNet: boolean;
  // Marks, which hold if they equal those of the simulation.
  solveMark: i32;
  visitMark: i32;
  /** Where the search that gave it that mark began. */
  seed: Ref<BodySim>;

  /** Where its collider was before the last step. */
  previous: Pose;
  /** What acts on it throughout the next step. */
  load: Motion;

  // Set by the host.
  group: number;
  isBullet: boolean;
  isDropping: boolean;
  /** A mover walks it, so it has friction only with what it carries. */
  isCharacter: boolean;
  /** Whether the host is asked about its contacts, even if the simulation has no filter. */
  isFiltered: boolean;
  /** In its collider's frame. */
  localCenter: Vector;
  localInverseInertia: Inertia;
  /** Whether its inertia depends on the axis, so that its spin changes as it turns. */
  isLopsided: boolean;
  linearDamping: number;
  angularDamping: number;
  gravityScale: number;
  rollingResistance: number;
  /** In its own axes. */
  surfaceVelocity: Vector;
  hasSurfaceVelocity: boolean;

  shapes: List<ShapeSim>;
  /** The inner radius of its thinnest piece, and about how wide it is. */
  thickness: number;
  size: number;
  /** Its place in a snapshot. */
  index: i32;
}

/** A collider of a body. */
export interface ShapeSim extends Struct {
  body: Ref<BodySim>;
  slot: i32;
  /** Its place among the body's shapes. */
  index: i32;
  category: i32;
  mask: i32;
  isSensor: boolean;
  isOneWay: boolean;
  /** Whether its collider's frame is that of the body's centre of mass. */
  isCentered: boolean;
  friction: number;
  restitution: number;
  /** These two are relative to the body's centre of mass, in its axes. */
  facing: Vector;
  pose: Pose;
}

export interface TreeNode extends Struct {
  aabb: Aabb;
  /** Null in a leaf. */
  left: Ref<TreeNode> | null;
  right: Ref<TreeNode>;
  parent: Ref<TreeNode> | null;
  /** Whether it, or a leaf below it, has a new AABB since pairs were last found. */
  isMoved: boolean;
}

export interface Tree extends Struct {
  root: Ref<TreeNode> | null;
  leafCount: i32;
  /** Leaves that the next rebuild takes in. */
  pending: List<TreeNode>;
  /** Unused branches, linked by `parent`. There is one for each leaf, so a rebuild never needs memory. */
  spare: Ref<TreeNode> | null;
}

/** A convex piece of a shape: a core grown by a radius. Points are relative to the body's centre of mass, in its axes. */
export interface Piece extends Struct {
  /** It comes first, so that a leaf has the address of its piece. Its AABB is the fat one. */
  leaf: TreeNode;
  /** Holds the piece, and its margin, along its predicted path. */
  swept: Aabb;
  body: Ref<BodySim>;
  shape: Ref<ShapeSim>;
  /** By the other piece's body and key. Those pieces are in `neighbours`, in the same order. */
  contacts: List<Contact>;
  neighbours: List<Piece>;
  collideMark: i32;
  /** Its number in its shape, or `WHOLE_SHAPE`. */
  index: i32;
  /** Orders the pieces of a body. */
  key: number;
  count: i32;
  faceCount: i32;
  /** The corners of the core, and after them its faces, in the dimension's own form. */
  vertices: Ref<Run<Vector>>;
  radius: number;
  /** The part of the radius that the host's geometry lacks. */
  skin: number;
  /** The box around the core. */
  center: Vector;
  extent: Vector;
  lever: number;
  /** The radius of a ball that it holds. */
  thickness: number;
  /** Whether `vertices` only bound a core that is curved or has too many corners. */
  isCoarse: boolean;
  /** Whether it was loaded on demand, and so is in no tree. */
  isLoaded: boolean;
  isOrphan: boolean;
  visitMark: i32;
  /** The host's number for its geometry. */
  slot: i32;
}

export interface ContactPoint extends Struct {
  /** From each body's centre of mass to its own surface. */
  armA: Vector;
  armB: Vector;
  /** Negative is an overlap. */
  gap: number;
  id: i32;
}

export interface Manifold extends Struct {
  /** From `a` to `b`. */
  normal: Vector;
  count: i32;
  /** Whether the pieces may meet only by the very edge of a face. */
  mayGraze: boolean;
  /** The time in the frame for which it was made. */
  time: number;
  points: Run<ContactPoint, typeof MAX_POINTS>;
}

/** Two pieces whose fat AABBs meet. `a` is on the body that is less free to move, or else on the older. */
export interface Contact extends Struct {
  a: Ref<Piece>;
  b: Ref<Piece>;
  constraint: Ref<ContactConstraint> | null;
  stepMark: i32;
  isSensor: boolean;
  isTouching: boolean;
  /** Whether a body has dropped into a one-way platform, which then takes back nothing that overlaps it. */
  isPassing: boolean;
  /** For a sensor: when the predicted paths meet, and whether they have met in this step. */
  entry: number;
  wasCrossed: boolean;
}

/** What the solver keeps of a contact whose pieces touch, or may within the step. */
export interface ContactConstraint extends Struct {
  /** The bodies as the solver sees them. What cannot take part is the ground. */
  a: Ref<BodySim>;
  b: Ref<BodySim>;
  contact: Ref<Contact>;
  /** Without this, it only holds a report of the last step. */
  isActive: boolean;
  /** Whether `a` is static or kinematic. */
  isGrounded: boolean;
  isRigid: boolean;
  colour: i32;
  /** Its place among the rows, or -1; whether the lane before that is left empty; and whether the row is in force. */
  row: i32;
  followsGap: boolean;
  isLoaded: boolean;
  /** Whether this substep's impulses were given before its row was last unloaded. */
  isSpent: boolean;
  /** How many impacts it has set off in this solve. */
  impactCount: i32;
  /** Whether it is among those that are watched for impacts. */
  isImpactor: boolean;
  isGhost: boolean;
  /** Whether it took a blow in the last step. */
  wasHit: boolean;
  /** Whether its bodies have parted since the manifold was made. */
  hasParted: boolean;
  visitMark: i32;
  /** Whether `reference` holds, and whether `localManifold` has been made for it. */
  isKept: boolean;
  hasLocal: boolean;

  friction: number;
  restitution: number;
  unit: number;
  /** How deep it was when the manifold was made, and its least gap at the end of the last solve. */
  overlap: number;
  gap: number;
  /** The speed at which a point of it is expected to hit, if that is an impact; else 0. */
  approach: number;
  /** What `b` got in the whole step, and the speed of the impact, if there was one. */
  impulse: number;
  frictionImpulse: Vector;
  speed: number;

  /** What `b` got in the last substep, for each second. They are forces so that they serve a substep of any length. */
  forces: Run<number, typeof MAX_POINTS>;
  frictionForce: Vector;
  /** Against rolling and twisting. */
  frictionTorque: Spin;
  /** Its gaps are those for a `move` of zero. */
  manifold: Manifold;

  /** For recycling: where `b` was in the frame of `a`, and the manifold for that. */
  reference: Pose;
  localManifold: Manifold;
}

/** How a constraint's value grows with its bodies' velocities. `a` has the negative of `linear` and of `angularA`. */
export interface Jacobian extends Struct {
  linear: Vector;
  angularA: Spin;
  angularB: Spin;
}

/** One degree of freedom of a joint. It may have limits, a spring and a motor. Equal limits lock it. */
export interface ConstraintRow extends Struct {
  jacobian: Jacobian;
  value: number;
  /** The growth of `value` in each second that the Jacobian misses, because the bodies turn. */
  drift: number;
  /** The part of its error at the start of the frame that no load explains. */
  excess: number;
  limitForce: number;
  springForce: number;
  motorForce: number;

  // Set by the host.
  kind: i32;
  /** Whether it has no limit, spring or motor, and so only measures. */
  isFree: boolean;
  lower: number;
  upper: number;
  hertz: number;
  dampingRatio: number;
  /** The value at which the spring is slack. */
  rest: number;
  /** Whether it only pulls, as an elastic rope does. */
  isSlackBelow: boolean;
  motorSpeed: number;
  maxMotorForce: number;
  /** In each body's own axes. */
  axisA: Vector;
  axisB: Vector;
}

export interface Joint extends Struct {
  a: Ref<BodySim>;
  b: Ref<BodySim>;
  /** Whether it holds its anchors together. */
  isPinned: boolean;
  /** Whether any of its rows is not free, as of the present solve. */
  hasActiveRows: boolean;
  rowCount: i32;
  rows: Ref<Run<ConstraintRow>>;
  solveMark: i32;
  /** From each body's centre of mass to its anchor: in its own axes, and as of this substep. */
  anchorA: Vector;
  anchorB: Vector;
  armA: Vector;
  armB: Vector;
  pinForce: Vector;
  /** The part of its error at the start of the frame that no load explains. */
  excess: Vector;
  /** A pin is a spring if `hertz` is not 0. A negative `maxForce` stands for the default of a drag joint. */
  hertz: number;
  dampingRatio: number;
  maxForce: number;
  breakForce: number;
  /** The size of its impulses in this frame. Only a joint that can break adds them up. */
  impulse: number;
  /** The rotation of `b`, in the axes of `a`, at which a twist is 0. */
  restRotation: Rotation;
  /** What `measureJoint` found that it exerts on `b`. */
  exerted: Motion;
  isBroken: boolean;
  mayCollide: boolean;
  visitMark: i32;
  slot: i32;
}

/** Wide contact rows. What is in one is the dimension's business. */
export interface RowSet extends Struct {
  address: i32;
  count: i32;
  capacity: i32;
}

export interface Sim extends Struct {
  // Set by the host.
  gravity: Vector;
  /** 0 if each body has a unit of its own. */
  unitsPerMeter: number;
  substeps: i32;
  maySleep: boolean;
  isWarm: boolean;
  hasFilter: boolean;
  wantsEvents: boolean;

  /** A step is one or more frames of this length. `time` is the start of the present substep within the frame. */
  duration: number;
  time: number;
  substep: number;
  /** The length that `substeps` asks of a substep at the present level. Stiffness follows from it. */
  nominalSubstep: number;
  /** The share of its error that a soft constraint asks to have removed in a second, and of its impulse that it forgets. */
  springRate: number;
  leak: number;
  /** How far it gives under a force of 1, for a mass of 1. */
  compliance: number;
  gravitySize: number;
  /** The level of all that is not strained. */
  leastLevel: i32;
  /** The level being solved, or -1. */
  level: i32;
  /** Whether this frame has had its search for pairs, so that an AABB which grows now must find its own. */
  hasPairs: boolean;
  /** Whether a body may have been placed since the last step. */
  hasPlaced: boolean;
  /** Whether the AABBs of awake bodies are for where they are, and not for the paths that brought them. */
  areAabbsCurrent: boolean;
  sleepClock: number;
  /** How many bodies have come to a velocity or a place that is not a number, and the last of them. */
  failureCount: i32;
  failed: Ref<BodySim>;

  stepMark: i32;
  collideMark: i32;
  solveMark: i32;
  visitMark: i32;

  /** Stands for the fixed world. */
  ground: Ref<BodySim>;
  statics: Tree;
  movers: Tree;
  /** Holds those that fell asleep in the last step too, until the next begins. */
  awake: List<BodySim>;
  /** Whether that list is in order and has no sleepers. */
  isAwakeTidy: boolean;
  stale: List<BodySim>;
  /** Loaded pieces that have lost their last contact. */
  orphans: List<Piece>;
  /** The contacts that may begin or cease to touch in this step. */
  watched: List<Contact>;
  /** The constraints that the last search made or renewed, and those that the frame began with. */
  fresh: List<ContactConstraint>;
  active: List<ContactConstraint>;
  /** The pieces of fresh constraints that may have met internal edges. */
  visitors: List<Piece>;
  brokenJoints: List<Joint>;

  // What is being solved.
  bodies: List<BodySim>;
  joints: List<Joint>;
  constraints: List<ContactConstraint>;
  rows: RowSet;
  groundRows: RowSet;
  impactors: List<ContactConstraint>;
  /** Whether the present substep has had its pass over the constraints. */
  isSolved: boolean;
  /** How many impacts this solve has had. */
  impactCount: i32;
}
