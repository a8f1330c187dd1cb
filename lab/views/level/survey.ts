// What `findClashes` says of a level, arranged for the view.
import { type Bounds, type Vector, World } from 'oneshadow';
import { findClashes } from 'oneshadow/check';
import type { Marker, SceneData } from 'oneshadow/formats';
import { boundsAround, sizeOf, union } from '../../stage/camera.js';
import { formatLength, formatPoint, magnitudeOf } from '../../ui/format.js';
import type { Content, Solid } from './source.js';

/** An overlap, which has two colliders, or a defect, which has one or none. */
export interface Finding {
  /** It stays the same while other layers come and go. */
  key: string;
  title: string;
  detail: string;
  colliders: Solid[];
  point: Vector | null;
  /** For an overlap with a tile layer, the AABB of this place. */
  region?: Bounds;
}

export interface Survey {
  colliders: Solid[];
  markers: Marker[];
  overlaps: Finding[];
  defects: Finding[];
}

/** The part of a survey that is on show. */
export interface Level extends Survey {
  world: World<SceneData>;
  bounds: Bounds;
}

/** A level of a project, or all the levels of one floor. */
export interface Area {
  key: string;
  label: string;
  holds(data: SceneData): boolean;
}

export async function survey({ colliders, markers, defects }: Content, signal: AbortSignal): Promise<Survey> {
  const report = await findClashes({ dimension: 2, colliders, defects }, { signal });
  const byId = new Map(colliders.map((collider) => [collider.id, collider]));
  const named = (...ids: string[]): Solid[] => ids.flatMap((id) => byId.get(id) ?? []);
  const overlaps = report.pairs
    .filter(({ relation }) => relation === 'overlapping')
    .map(({ a, b, depth, point, region, note }): Finding => {
      const size = magnitudeOf(boundsAround([point], depth));
      const [title, place] = [`${a} and ${b}`, `at ${formatPoint(point, size)}`];
      const detail = [`overlap ${formatLength(depth, size)} ${place}`, note].filter(Boolean).join(', ');
      return { key: `${title} ${place}`, title, detail, colliders: named(a, b), point, region };
    });
  return {
    colliders,
    markers,
    overlaps,
    defects: report.defects.map(({ id, message, point = null }) => ({
      key: `${id}: ${message}`,
      title: id,
      detail: message,
      colliders: named(id),
      point,
    })),
  };
}

/** Each floor, followed by its levels if it has several. Floors lie on top of each other, so no area has two. */
export function areasOf({ colliders, markers }: Survey): Area[] {
  const floors = new Map<string, Set<string>>();
  for (const { data } of [...colliders, ...markers]) {
    const { floor = '', level } = data;
    if (level) floors.set(floor, (floors.get(floor) ?? new Set<string>()).add(level));
  }
  return [...floors].flatMap(([floor, levels]) => {
    const each = [...levels].map((level): Area => ({
      key: `level ${level}`,
      label: String(level),
      holds: (data) => !data.level || data.level === level,
    }));
    const label = `All ${levels.size} levels${floors.size > 1 ? ` of ${floor}` : ''}`;
    const whole: Area = { key: `floor ${floor}`, label, holds: (data) => !data.level || (data.floor ?? '') === floor };
    return levels.size > 1 ? [whole, ...each] : each;
  });
}

export const findingsIn = (findings: Finding[], area: Area | undefined): Finding[] =>
  findings.filter(({ colliders }) => !area || colliders.length === 0 || colliders.some(({ data }) => area.holds(data)));

/** Its colliders belong to its world until that is cleared. */
export function levelOf(all: Survey, area: Area | undefined): Level {
  const isShown = ({ data }: { data: SceneData }): boolean => area?.holds(data) ?? true;
  const [colliders, markers] = [all.colliders.filter(isShown), all.markers.filter(isShown)];
  const world = new World<SceneData>();
  for (const collider of colliders) world.add(collider);
  const bounds = union([
    ...colliders.map((collider) => collider.bounds),
    ...markers.map(({ position }) => boundsAround([position])),
  ]);
  const [overlaps, defects] = [findingsIn(all.overlaps, area), findingsIn(all.defects, area)];
  return { colliders, markers, overlaps, defects, world, bounds };
}

/** What to frame in order to see a finding. It is never more than a part of the level. */
export function surroundingsOf({ point, colliders, region }: Finding, { bounds }: Level): Bounds | null {
  if (!point) return colliders[0]?.bounds ?? null;
  const sizes = [...colliders.map((each) => 2 * sizeOf(each.bounds)), region ? 4 * sizeOf(region) : 0].filter(Boolean);
  const lesserSide = Math.min(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
  return boundsAround([point], Math.min(sizeOf(bounds) / 6, lesserSide / 2 || Infinity, ...sizes));
}
