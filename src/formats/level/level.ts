import { Collider, type Shape, type Vector } from '../../2d/index.js';
import { readPoint } from '../../2d/math/vector.js';
import { UniqueIds } from '../ids.js';
import { Totals } from '../limits.js';
import { materialOf } from '../material.js';
import { nothingSolid } from '../refusals.js';
import type { Defect, Scene2D, SceneData, SceneLayer, Selectors } from '../scene.js';
import { type Candidate, type Properties, Selection } from '../selection.js';
import { conventionFor, isOneWay, isSensor } from './conventions.js';
import { defectOf, type ShapeDefect, type Placement } from './outline.js';

/** A layer, with all that it inherits from its groups. */
export interface Layer {
  /** Its entry in the scene's list. */
  entry: SceneLayer;
  /** The path that selectors see. In LDtk it starts with the world and the level. */
  steps: string[];
  classes: string[];
  properties: Properties;
  offset: Vector;
  hasParallax: boolean;
  /** In a file of several levels, where it belongs. */
  home?: { level: string; floor?: string };
}

/** The name, class and properties that an editor gives to a tile or an object. */
export interface Attributes {
  name: string;
  class: string;
  properties: Properties;
  /** Further names that the `classes` selector finds it by. */
  aliases?: string[];
  /** Whether it is drawn only as polylines. */
  isLine?: boolean;
}

/** Editors have y down. */
const UP = { x: 0, y: -1 };

function candidateOf(layer: Layer, attributes: Attributes): Candidate {
  const classes = [attributes.class, ...(attributes.aliases ?? []), ...layer.classes];
  return { layers: layer.steps, classes, properties: attributes.properties, inherited: layer.properties };
}

function dataOf(layer: Layer, { name, class: kind, properties }: Attributes): SceneData {
  // Many objects may have their properties from one tile or template.
  const isFlat = Object.values(properties).every((value) => typeof value !== 'object');
  const own = isFlat ? { ...properties } : structuredClone(properties);
  return { name, layer: layer.entry.path, class: kind, properties: own, ...layer.home };
}

/** A level as it is being read: it decides what is solid, and gathers the scene. */
export class Level {
  readonly totals = new Totals();

  private readonly selection: Selection;
  private readonly scene: Scene2D;
  private readonly ids = new UniqueIds();
  private readonly conventions = new Set<string>();
  private readonly seen = { classes: new Set<string>(), properties: new Set<string>() };
  private readonly warned = new Set<SceneLayer>();

  constructor(selectors: Selectors, layers: SceneLayer[]) {
    this.selection = new Selection(selectors, layers);
    this.scene = { dimension: 2, unit: null, colliders: [], markers: [], defects: [], layers, matched: [] };
  }

  isSolid(layer: Layer, attributes: Attributes, isGridValue = false): boolean {
    const candidate = candidateOf(layer, attributes);
    for (const name of candidate.classes) if (name) this.seen.classes.add(name);
    for (const name in { ...layer.properties, ...attributes.properties }) this.seen.properties.add(name);
    if (this.selection.isGiven) {
      const isSelected = this.selection.selects(candidate);
      if (isSelected && layer.hasParallax) this.warnOfParallax(layer, 'It was read as if it had none.');
      return isSelected;
    }
    // A level that happens to be called "Walls" says nothing about its layers.
    const steps = layer.home ? layer.entry.path.split('/') : layer.steps;
    const convention = conventionFor({ ...candidate, layers: steps }, isGridValue);
    if (convention === null) return false;
    if (layer.hasParallax) this.warnOfParallax(layer, 'It was left out; select it by name to read it.');
    else this.conventions.add(convention);
    return !layer.hasParallax;
  }

  isOneWay(layer: Layer, attributes: Attributes): boolean {
    return isOneWay(candidateOf(layer, attributes), attributes.isLine ?? false);
  }

  /** A unique id for a collider or a marker in a layer. `suffix` is such as `#12` or `/spikes`. */
  takeId(layer: Layer, suffix: string): string {
    this.totals.add('colliders');
    return this.ids.take(layer.steps.join('/') + suffix || 'layer');
  }

  addCollider(
    id: string,
    layer: Layer,
    attributes: Attributes,
    shape: Shape,
    placement: Placement,
  ): Collider<SceneData> {
    const candidate = candidateOf(layer, attributes);
    const collider = new Collider(shape, {
      position: placement.position,
      angle: placement.angle,
      id,
      static: true,
      sensor: isSensor(candidate),
      oneWay: this.isOneWay(layer, attributes) ? UP : null,
      data: { ...dataOf(layer, attributes), ...materialOf(candidate) },
    });
    this.scene.colliders.push(collider);
    layer.entry.solid = true;
    return collider;
  }

  addMarker(id: string, layer: Layer, attributes: Attributes, position: Vector): void {
    readPoint('marker', 'position', position, position);
    this.scene.markers.push({ id, position, data: dataOf(layer, attributes) });
  }

  addDefect(defect: Defect): void {
    this.scene.defects.push(defect);
  }

  /** Reports the defects of a shape that stands at `placement`. */
  addShapeDefects(id: string, defects: readonly ShapeDefect[], placement: Placement): void {
    for (const defect of defects) this.addDefect(defectOf(id, defect, placement));
  }

  finish(): Scene2D {
    const { scene, selection } = this;
    const paths = scene.layers.map(({ path }) => path);
    if (scene.colliders.length === 0) throw nothingSolid(selection.whyEmpty(paths, this.seen));
    scene.matched = selection.isGiven ? selection.matched : [...this.conventions];
    scene.defects.push(...selection.unmatched);
    return scene;
  }

  private warnOfParallax({ entry }: Layer, outcome: string): void {
    if (this.warned.has(entry)) return;
    this.warned.add(entry);
    const message = `This layer has parallax, so it moves with the camera and has no fixed place. ${outcome}`;
    this.addDefect({ code: 'parallax-layer', id: entry.path, message });
  }
}
