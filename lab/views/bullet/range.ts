import { box, circle, Collider, intersects, sweep, type Vector } from 'oneshadow';

export const RANGE = { min: { x: 0, y: 0 }, max: { x: 600, y: 380 } };
const MUZZLE = 20;
/** Where the lanes end. */
export const END = 484;
const BULLET = circle(5);

/** Moves a bullet through one frame. True if it hit the wall. */
export type Method = (bullet: Collider, motion: Vector, wall: Collider) => boolean;

export const moveThenTest: Method = (bullet, motion, wall) => {
  const { x, y } = bullet.position;
  return intersects(bullet.setPosition(x + motion.x, y + motion.y), wall);
};

export const sweepThenMove: Method = (bullet, motion, wall) => {
  const { x, y } = bullet.position;
  const time = sweep(bullet, motion, wall)?.time;
  bullet.setPosition(x + (time ?? 1) * motion.x, y + (time ?? 1) * motion.y);
  return time !== undefined;
};

export interface Shot {
  /** The bullet as it was in each frame. */
  frames: Collider[];
  isStopped: boolean;
}

export const wallOf = (thickness: number): Collider => new Collider(box(thickness, 340), { position: [320, 190] });

/** Shots fired at even intervals within one frame, so that their frames fall at different places. */
export function volley(method: Method, wall: Collider, speed: number, count: number): Shot[] {
  return Array.from({ length: count }, (_, i) => {
    const position = { x: MUZZLE, y: 30 + (320 * (i + 0.5)) / count };
    const bullet = new Collider(BULLET, { position });
    const shot = { frames: [new Collider(BULLET, { position })], isStopped: false };
    for (let share = (i + 0.5) / count; !shot.isStopped && bullet.position.x < END; share = 1) {
      shot.isStopped = method(bullet, { x: share * speed, y: 0 }, wall);
      shot.frames.push(new Collider(BULLET, { position: bullet.position }));
    }
    return shot;
  });
}
