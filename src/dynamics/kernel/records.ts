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

/** Fields are grouped by the passes that read them, since a step mostly waits for cache lines. */
export interface BodySim extends Struct {
  // A pass over the constraints.
  velocity: Motion;
  /** 0 for what cannot be pushed. */
  inverseMass: number;
  /** How far it has come since the frame began. */
  move: Motion;
  /** In world axes. */
  inverseInertia: Inertia;

  // The end of a substep.
  /** The velocity that the last substep ended with. */
  before: Motion;
  /** The shares of its velocities that damping leaves in a substep. */
  linearKept: number;
  angularKept: number;
  /** For how long the gyroscopic term has been put off. */
  precessionTime: number;
  /** Its contacts were found for a `move` of `pathStart + time * path`. They hold within `leeway` of it, until `expiry`. */
  leeway: number;
  expiry: number;
  pathStart: Motion;

  // From here to `rodAxis` is what its contacts need of it.
  path: Motion;
  /** A turn of one radian changes its outline by no more than this. */
  lever: number;
  /** Whether each substep needs its `pose`. */
  isTracked: boolean;
  /** Whether its inertia depends on the axis, so that its spin changes as it turns. */
  isLopsided: boolean;
  /** Whether in this frame it whirls, is struck off its path or is sunk by more than its thickness, so that it needs the backstop. */
  mayPierce: boolean;
  /** Whether it is in the simulation's list of those whose contacts must be found again. */
  isStale: boolean;
  /** A body that is not dynamic is awake while it moves, and for one step after a change. */
  isAwake: boolean;
  hasSurfaceVelocity: boolean;
  /** A mover walks it, so it has friction only with what it carries. */
  isCharacter: boolean;
  /** Whether the host is asked about its contacts, even if the simulation has no filter. */
  isFiltered: boolean;
  solveMark: i32;
  kind: i32;
  rollingResistance: number;
  /** About how wide it is, and the length that scales its tolerances. */
  size: number;
  unit: number;
  /** As `strain`, but of the present frame. */
  peakStrain: number;
  hash: i32;
  /** At level 1 it takes `substeps`, and at each level twice as many as at the one below. */
  level: i32;
  /** By shape, and then by index. */
  pieces: List<Piece>;
  shapes: List<ShapeSim>;
  /** Of its centre of mass, when it had come as far as `located`. */
  pose: Pose;
  /** The time in this frame of its last impact. Its path is real only from then on. */
  clock: number;
  /** The angular speed of `path`, less any about `rodAxis`, and a spin that would bend its outline's path as much. */
  pathSpin: number;
  pathBend: number;
  /** A bound on all that `pose` has ever turned, in the same sense. */
  turned: number;
  located: Motion;
  /** An axis about which turning moves no part of its outline, or zero. */
  rodAxis: Vector;

  // Levels and sleep.
  joints: List<Joint>;
  /** How far its constraints give at level 0, in units of what is allowed: lately, and under what may come. */
  strain: number;
  comingStrain: number;
  restTime: number;
  lastLevel: i32;
  /** A mark holds if it equals that of the simulation. */
  visitMark: i32;
  /** Where the search that gave it that mark began. */
  seed: Ref<BodySim>;
  /** Whether the user has put it where it is, which may be inside the ground. */
  isPlaced: boolean;
  /** Whether something bore it in the last frame, so that it is not expected to fall, and whether something does in this. */
  isSupported: boolean;
  isPressed: boolean;
  /** Whether joints tie it to very many. It is found along with the burden. */
  isInNet: boolean;
  /** The mass of the heaviest body that joints tie it to, however far along them. 0 if that has to be found again. */
  burden: number;

  // The start of a solve.
  /** From gravity and `load`. */
  acceleration: Motion;
  linearDamping: number;
  angularDamping: number;

  // The end of a frame.
  /** The position of its collider, from which `pose.position` follows between frames. */
  origin: Vector;
  /** The host's number for it, and whether it has just one collider. */
  slot: i32;
  isPlain: boolean;
  isBullet: boolean;
  isDropping: boolean;
  /** In its collider's frame. */
  localCenter: Vector;

  // The start of a frame.
  /** Where its collider was before the last step. */
  previous: Pose;
  /** What acts on it throughout the next step. */
  load: Motion;
  localInverseInertia: Inertia;
  gravityScale: number;
  /** Its angular speed when the frame began. */
  startSpin: number;
  /** The inner radius of its thinnest piece. */
  thickness: number;

  /** Rises in the order added. All is done in that order, so that no result depends on where a record lies. */
  serial: number;
  group: number;
  /** The `move` that the backstop last let it make. */
  checked: Motion;
  /** In its own axes. */
  surfaceVelocity: Vector;
  /** Its place in the list of awake bodies, or -1, and in a snapshot. */
  awakeIndex: i32;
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
  body: Ref<BodySim>;
  collideMark: i32;
  lever: number;
  /** Holds the piece, and its margin, along its predicted path. */
  swept: Aabb;
  radius: number;
  /** The radius of a ball that it holds. */
  thickness: number;
  shape: Ref<ShapeSim>;
  /** Its number in its shape, or `WHOLE_SHAPE`. */
  index: i32;
  /** By the other piece's body and key. Those pieces are in `neighbours`, in the same order. */
  contacts: List<Contact>;
  neighbours: List<Piece>;
  /** How many of its fresh constraints may be ghosts. */
  suspectCount: i32;
  /** Orders the pieces of a body. */
  key: number;
  count: i32;
  faceCount: i32;
  /** The corners of the core, and after them its faces, in the dimension's own form. */
  vertices: Ref<Run<Vector>>;
  /** The part of the radius that the host's geometry lacks. */
  skin: number;
  /** The box around the core. */
  center: Vector;
  extent: Vector;
  /** Whether `vertices` only bound a core that is curved or has too many corners. */
  isCoarse: boolean;
  /** Whether it was loaded on demand, and so is in no tree. */
  isLoaded: boolean;
  isOrphan: boolean;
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
  /** For pieces that are out of reach: at least their gap along the normal. */
  clearance: number;
  /** In space, the corners at which GJK ended, and at which it starts the next time. 0 is a cold start. */
  simplex: i32;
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
  /** For a sensor: whether the predicted paths have met in this step, and when they meet. */
  wasCrossed: boolean;
  entry: number;
  /** For pieces that are apart: a separating axis, and what bounds their gap along it. */
  axis: Vector;
  clearance: number;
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
  /** Whether both bodies are, so that they rest a skin apart. */
  isConcave: boolean;
  hasSurfaceVelocity: boolean;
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
  /** In an impact: its impulse, and which limits hold. */
  blow: number;
  isAtLower: boolean;
  isAtUpper: boolean;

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
  /** Whether it is solved in lanes with the next. */
  leadsPair: boolean;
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
  /** What `b` has got from it in the present impact. */
  blow: Vector;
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
  /** The pieces that may have met internal edges, of bodies that are not stale. */
  visitors: List<Piece>;
  brokenJoints: List<Joint>;

  // What is being solved.
  bodies: List<BodySim>;
  joints: List<Joint>;
  constraints: List<ContactConstraint>;
  rows: RowSet;
  groundRows: RowSet;
  impactors: List<ContactConstraint>;
  /** The joints for which reaching a limit is an impact. */
  stoppers: List<Joint>;
  /** Whether the present substep has had its pass over the constraints. */
  isSolved: boolean;
  /** How many impacts this solve has had. */
  impactCount: i32;
}
