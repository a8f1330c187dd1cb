// Draws a model, the triangles that clash, and one level of a part's tree.
import {
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Vector3,
} from 'three';
import type { Palette } from '../../shell/theme.js';
import { empty, geometryOf, ON_TOP, placeSurface } from '../../three/drawing.js';
import type { Stage } from '../../three/stage.js';
import type { OpenModel } from './open-model.js';
import type { Row, TreeView } from './session.js';

/** The twelve edges of a box, as pairs of corners whose bits say which end of each axis they are at. */
const BOX_EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].flatMap((bit) => (corner & bit ? [] : [corner, corner | bit])),
);

const skin = (opacity: number): MeshLambertMaterial =>
  new MeshLambertMaterial({
    flatShading: true,
    side: DoubleSide,
    forceSinglePass: true,
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
  });

export class ModelPicture {
  private readonly parts = new Group();
  private readonly highlights = new Group();
  private readonly tree = new Group();
  private readonly skins = { plain: skin(1), faint: skin(0.07), first: skin(0.5), second: skin(0.5) };
  private readonly clashFill = new MeshBasicMaterial({
    ...ON_TOP,
    opacity: 0.3,
    side: DoubleSide,
    forceSinglePass: true,
  });
  private readonly clashEdges = new MeshBasicMaterial({ ...ON_TOP, opacity: 0.45, wireframe: true });
  private readonly boxEdges = new LineBasicMaterial({ transparent: true, opacity: 0.7 });
  /** The highlights of each row on show, so that a drag remakes only its own. */
  private drawn = new Map<Row, Group[]>();

  constructor(
    readonly stage: Stage,
    private readonly model: OpenModel,
  ) {
    const { parts, surfaces, bounds } = model;
    stage.scene.add(this.parts, this.highlights, this.tree);
    const geometries = surfaces.map(({ corners }) => geometryOf(corners));
    for (const { surface } of parts) this.parts.add(new Mesh(geometries[surface], this.skins.plain));
    stage.setHome(bounds);
  }

  /** `rows` are those to highlight. */
  showParts(rows: Row[]): void {
    const chosen = this.model.chosen.value;
    const { plain, faint, first, second } = this.skins;
    this.parts.children.forEach((mesh, part) => {
      const view = this.model.parts[part];
      placeSurface(mesh, { ...view, position: this.model.positionOf(part) }, this.model.surfaces[view.surface].center);
      (mesh as Mesh).material =
        chosen.length === 0 ? plain : part === chosen.at(-1) ? second : part === chosen[0] ? first : faint;
    });
    const drawn = new Map(rows.map((row) => [row, this.drawn.get(row) ?? this.highlight(row)]));
    for (const [row, sides] of this.drawn) if (!drawn.has(row)) sides.forEach(empty);
    this.drawn = drawn;
    this.highlights.clear();
    for (const [row, sides] of drawn)
      sides.forEach((side, i) => this.highlights.add(side.copy(this.parts.children[row.parts[i]], false)));
    this.stage.redraw();
  }

  showTree(tree: TreeView | null): void {
    empty(this.tree);
    if (tree) {
      // Floats would lose the boxes of a model that is far from the origin.
      const origin = this.tree.position.copy(tree.boxes[0].center);
      const ends = tree.boxes.flatMap(({ center, axes, halfSizes }) =>
        BOX_EDGES.flatMap((corner) => {
          const point = new Vector3().subVectors(center, origin);
          axes.forEach((axis, i) => point.addScaledVector(axis, corner & (1 << i) ? halfSizes[i] : -halfSizes[i]));
          return point.toArray();
        }),
      );
      this.tree.add(Object.assign(new LineSegments(geometryOf(ends), this.boxEdges), { renderOrder: 2 }));
    }
    this.stage.redraw();
  }

  paint(colors: Palette): void {
    const { plain, faint, first, second } = this.skins;
    plain.color.set('#a9adb8');
    faint.color.set(colors.muted);
    first.color.set(colors.a);
    second.color.set(colors.b);
    for (const material of [this.clashFill, this.clashEdges]) material.color.set(colors.overlap);
    this.boxEdges.color.set(colors.ink);
    this.stage.redraw();
  }

  private highlight({ parts, triangles }: Row): Group[] {
    return triangles.map((numbers, side) => {
      const surface = this.model.surfaces[this.model.parts[parts[side]].surface].corners;
      const corners = new Float32Array(9 * numbers.length);
      numbers.forEach((triangle, i) => corners.set(surface.subarray(9 * triangle, 9 * triangle + 9), 9 * i));
      const geometry = geometryOf(corners);
      const meshes = [this.clashFill, this.clashEdges].map((material) =>
        Object.assign(new Mesh(geometry, material), { renderOrder: 1 }),
      );
      return new Group().add(...meshes);
    });
  }
}
