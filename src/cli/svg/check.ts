import type { Shape } from '../../2d/index.js';
import { massProperties } from '../../2d/shapes/mass-properties.js';
import type { AnyCollider } from '../../check/dimensions.js';
import { COLORS } from '../../draw/drawing.js';
import { Drawing } from '../../draw/index.js';
import { checkLimit } from '../../formats/limits.js';
import { fileName } from '../../formats/paths.js';
import type { SceneData } from '../../formats/scene.js';
import { MOST_ROWS } from '../check-text.js';
import { collidersOf, isAccepted, type Outcome, summaryOf } from '../outcome.js';
import { length } from '../words.js';
import { inBlocks } from './blocks.js';
import { layOut, shows, type View } from './panels.js';

/** For kinds of collider. None is red, which is for overlaps. */
const PALETTE = ['#475569', '#2563eb', '#0d9488', '#a16207', '#7c3aed', '#4d7c0f', '#0891b2', '#78716c'];
const [DEFECT, GAP, MARKER] = ['#c026d3', '#ea580c', '#15803d'];
/** With more colliders than this, their names would cover the picture. Each still has its tooltip. */
const MOST_LABELS = 8;
const MOST_MARKER_LABELS = 30;
const WIDTH = 1200;

function legendOf({ data }: AnyCollider<SceneData>): string {
  return [data.layer, data.class].filter(Boolean).join(': ');
}

/** Whether it has no area. A compound's whole area is slow to find, and one piece tells. */
function isLine(shape: Shape): boolean {
  if (shape.type !== 'compound') return shape.area === 0;
  const fused = shape.geometry.fused();
  for (let i = 0; i < fused.pieceCount; i++) if (massProperties(fused.piece(i)).area > 0) return false;
  return true;
}

function drawPairs(drawing: Drawing, { outlines, place }: View, outcome: Outcome): void {
  outcome.report.pairs.forEach((row, i) => {
    const { a, b, relation, depth, distance, point } = row;
    if (relation === 'touching' || !collidersOf(outcome, row).every((collider) => outlines.has(collider))) return;
    const isOverlap = relation === 'overlapping';
    const stroke = isAccepted(row) ? COLORS.faint : isOverlap ? COLORS.overlap : GAP;
    const title = `${a} and ${b}: ${isOverlap ? `overlap of ${length(depth)}` : `gap of ${length(distance)}`}`;
    drawing.point(place(point), { stroke, width: 2, title });
    if (isOverlap && i < MOST_ROWS)
      drawing.text(place(point), length(depth), { stroke, align: 'left', offset: [6, -9] });
  });
}

/** The scene, coloured by layer and class, with what the check found. */
export function checkPicture(outcome: Outcome): string {
  const { pairs, defects } = outcome.report;
  const { colliders, markers, dimension, files } = outcome.assembly;
  checkLimit('pictureColliders', colliders.length);
  const drawing = new Drawing();
  const kinds = new Map([...new Set(colliders.map(legendOf))].map((kind, i) => [kind, PALETTE[i % PALETTE.length]]));
  const overlaps = pairs.filter((row) => row.relation === 'overlapping' && !isAccepted(row));
  const overlapping = new Set(overlaps.flatMap(({ a, b }) => [a, b]));
  const views = layOut(outcome.assembly, drawing);
  const blocks = inBlocks(
    views.flatMap(({ outlines }) => [...outlines.values()]),
    WIDTH,
  );
  for (const view of views) {
    for (const [collider, outline] of view.outlines) {
      const [id, fill] = [String(collider.id), kinds.get(legendOf(collider))];
      const stroke = overlapping.has(id) ? COLORS.overlap : fill;
      const label = colliders.length <= MOST_LABELS && dimension === 2 && !collider.data.layer ? id : undefined;
      const drawn = blocks.standIns.get(outline) ?? outline;
      const [width, opacity] = [isLine(drawn.shape) ? 2.5 : 1, dimension === 2 ? 0.35 : 0.12];
      drawing.collider(drawn, { fill, stroke, label, title: id, width, opacity });
    }
    for (const { id, position, data } of markers.filter((marker) => shows(view, marker.data.floor))) {
      drawing.point(view.place(position), { stroke: MARKER, width: 1, title: id });
      if (markers.length > MOST_MARKER_LABELS) continue;
      drawing.text(view.place(position), data.name || data.class, { stroke: MARKER, size: 10, offset: [0, -11] });
    }
    drawPairs(drawing, view, outcome);
    for (const { id, message, point } of defects) {
      if (point && shows(view, outcome.colliders.get(id)?.data.floor))
        drawing.point(view.place(point), { stroke: DEFECT, width: 3, title: `${id}: ${message}` });
    }
  }
  const [hasGaps, hasDefects] = [
    pairs.some(({ relation }) => relation === 'separate'),
    defects.some(({ point }) => point),
  ];
  const legend = [
    ...[...kinds].slice(0, 2 * PALETTE.length).map(([text, color]) => text !== '' && { color, text }),
    overlaps.length > 0 && { color: COLORS.overlap, text: 'overlap, with its depth' },
    hasGaps && { color: GAP, text: 'gap' },
    hasDefects && { color: DEFECT, text: 'defect' },
    markers.length > 0 && { color: MARKER, text: 'marker' },
    blocks.size > 0 && { color: PALETTE[0], text: `small shapes are drawn as blocks of ${length(blocks.size)}` },
    dimension === 3 && { color: PALETTE[0], text: "each part's convex outline" },
  ].filter((entry) => entry !== false);
  const title = `${files.map(({ path }) => fileName(path)).join(', ')}. ${summaryOf(outcome)}.`;
  return drawing.toSvg({ width: WIDTH, title, legend });
}
