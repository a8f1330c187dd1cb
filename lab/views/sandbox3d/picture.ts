// Draws the bodies of a simulation, and where they touch.
import type { Shape, Vector } from 'oneshadow/3d';
import type { Body, Simulation } from 'oneshadow/physics3d';
import {
  type BufferGeometry,
  Color,
  DoubleSide,
  Group,
  Mesh,
  MeshLambertMaterial,
  Points,
  PointsMaterial,
} from 'three';
import type { Palette } from '../../shell/theme.js';
import { geometryOf, ON_TOP, placeSurface } from '../../three/drawing.js';
import type { Stage } from '../../three/stage.js';
import { centeredSurface } from '../../three/surface.js';
import { HOME, type Tint } from './scenes.js';

const skin = (): MeshLambertMaterial => new MeshLambertMaterial({ flatShading: true, side: DoubleSide });

export class SandboxPicture {
  private readonly bodies = new Group();
  private readonly surfaces = new Map<Shape, { geometry: BufferGeometry; center: Vector }>();
  private readonly skins = { ground: skin(), a: skin(), b: skin() };
  private readonly faintSkins = { ground: this.skins.ground, a: skin(), b: skin() };
  private readonly points = new Points(
    geometryOf([]),
    new PointsMaterial({ ...ON_TOP, size: 5, sizeAttenuation: false }),
  );
  private shown: Simulation | null = null;

  constructor(private readonly stage: Stage) {
    stage.scene.add(this.bodies, this.points);
  }

  paint(colors: Palette): void {
    this.skins.ground.color.set(colors.muted).lerp(new Color(colors.stage), 0.7);
    for (const tint of ['a', 'b'] as const) {
      this.skins[tint].color.set(colors[tint]);
      this.faintSkins[tint].color.set(colors[tint]).lerp(new Color(colors.muted), 0.55);
    }
    this.points.material.color.set(colors.ink);
    this.stage.redraw();
  }

  show(simulation: Simulation, showPoints: boolean): void {
    const { bodies } = simulation;
    if (simulation !== this.shown) {
      for (const { geometry } of this.surfaces.values()) geometry.dispose();
      this.surfaces.clear();
      this.shown = simulation;
      const top = bodies.reduce(
        (most, { collider }) => (collider.static ? Math.max(most, collider.bounds.max.y) : most),
        HOME.max.y,
      );
      this.stage.setHome({ min: HOME.min, max: { ...HOME.max, y: top } });
    }
    for (const spare of this.bodies.children.slice(bodies.length)) spare.removeFromParent();
    while (this.bodies.children.length < bodies.length) this.bodies.add(new Mesh());
    bodies.forEach((body, i) => this.draw(this.bodies.children[i] as Mesh, body));

    const points = showPoints ? simulation.contacts().flatMap((contact) => contact.points) : [];
    this.points.geometry.dispose();
    this.points.geometry = geometryOf(points.flatMap(({ point: { x, y, z } }) => [x, y, z]));
    this.stage.redraw();
  }

  private draw(mesh: Mesh, { collider, awake }: Body): void {
    let surface = this.surfaces.get(collider.shape);
    if (!surface) {
      const { corners, center } = centeredSurface(collider.shape);
      this.surfaces.set(collider.shape, (surface = { geometry: geometryOf(corners), center }));
    }
    mesh.geometry = surface.geometry;
    mesh.material = (awake ? this.skins : this.faintSkins)[(collider.data as Tint | null) ?? 'ground'];
    placeSurface(mesh, collider, surface.center);
  }
}
