import { Collider, Mover, type Vector } from 'oneshadow';
import type { SceneData } from 'oneshadow/formats';
import { sizeOf } from '../../stage/camera.js';
import { STEP } from '../../stage/clock.js';
import { characterShape } from './spawn.js';
import type { Level } from './survey.js';

export type Control = 'left' | 'right' | 'up' | 'down';

/** In the character's heights and seconds, so that it handles alike in pixels and in metres. */
const [SPEED, GRAVITY, JUMP, FASTEST_FALL] = [7, 55, 19, 30];

/** Someone to walk and jump through a level, or to roam it from above. */
export class Character {
  readonly collider: Collider;
  state = 'in the air';
  facing = 1;
  private readonly mover: Mover<SceneData>;
  private fall = 0;

  constructor(
    private readonly level: Level,
    readonly height: number,
    private readonly isTopDown: boolean,
    public spawn: Vector,
  ) {
    this.collider = new Collider(characterShape(height), { position: spawn });
    this.mover = new Mover(
      level.world,
      this.collider,
      isTopDown ? {} : { up: { x: 0, y: -1 }, stepHeight: height / 4 },
    );
  }

  place(point: Vector): void {
    this.collider.position = this.spawn = point;
    this.fall = 0;
  }

  step(held: ReadonlySet<Control>): void {
    const x = Number(held.has('right')) - Number(held.has('left'));
    const y = Number(held.has('down')) - Number(held.has('up'));
    const stride = this.height * STEP;
    this.facing = x || this.facing;
    if (this.isTopDown) {
      const length = (SPEED * stride) / (Math.hypot(x, y) || 1);
      this.state = this.mover.move({ x: x * length, y: y * length }).hits.length > 0 ? 'at a wall' : 'free';
      return;
    }
    if (held.has('up') && this.state === 'grounded') this.fall = -JUMP;
    this.fall = Math.min(FASTEST_FALL, this.fall + GRAVITY * STEP);
    const motion = { x: x * SPEED * stride, y: this.fall * stride };
    const { grounded, onWall, onCeiling } = this.mover.move(motion, { dropThrough: held.has('down') });
    if (grounded ? this.fall > 0 : onCeiling && this.fall < 0) this.fall = 0;
    this.state = grounded ? 'grounded' : onCeiling ? 'at a ceiling' : onWall ? 'at a wall' : 'in the air';
    const { bounds } = this.level;
    if (this.collider.position.y > bounds.max.y + Math.min(sizeOf(bounds), 10 * this.height)) this.place(this.spawn);
  }
}
