// A three.js scene on a canvas: an orbiting camera, labels, and dragging. It draws only when something has changed.
import type { Bounds, Vector } from 'oneshadow/3d';
import {
  DirectionalLight,
  HemisphereLight,
  PerspectiveCamera,
  Plane,
  Quaternion,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** Something that the pointer has taken hold of. Offsets and turns count from where it was taken. */
export interface Grip {
  point: Vector;
  move(offset: Vector3): void;
  /** With Shift held. */
  turn?(rotation: Quaternion): void;
}

/** Says what a ray from the pointer takes hold of. Where that is nothing, the drag orbits. */
export type Grab = (origin: Vector, direction: Vector) => Grip | null | Promise<Grip | null>;

const FIELD_OF_VIEW = 32;
const RADIANS_PER_PIXEL = 0.01;

export class Stage {
  readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly renderer: WebGLRenderer;
  private readonly controls: OrbitControls;
  private readonly canvas: HTMLCanvasElement;
  private readonly labels = new Map<string, { element: HTMLElement; point: Vector }>();
  private readonly resizing = new ResizeObserver(() => this.render());
  private readonly listening = new AbortController();
  private request = 0;
  /** The size of all that there is to see, which sets how far the camera sees. */
  private reach = 0;

  /** Null where the browser has no WebGL. */
  static on(canvas: HTMLCanvasElement, grab: Grab): Stage | null {
    const context = canvas.getContext('webgl2', { antialias: true, alpha: true });
    return context && new Stage(canvas, context, grab);
  }

  private constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext, grab: Grab) {
    this.canvas = canvas;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.setClearAlpha(0);
    const headlight = new DirectionalLight(0xffffff, 1.7);
    headlight.position.set(-1, 2, 2);
    this.camera.add(headlight, headlight.target).position.set(0.55, 0.5, 1);
    this.scene.add(this.camera, new HemisphereLight(0xffffff, 0x8c8c96, 1.7));
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener('change', () => this.redraw());
    canvas.addEventListener('pointerdown', (event) => void this.drag(event, grab), this.listening);
    canvas.addEventListener('webglcontextrestored', () => this.redraw(), this.listening);
    this.resizing.observe(canvas);
  }

  /** Fits a box into view, from the present direction. */
  frame({ min, max }: Bounds): void {
    const { camera, controls, canvas } = this;
    const radius = new Vector3().subVectors(max, min).length() / 2 || 1;
    const narrowing = Math.min(1, canvas.clientWidth / canvas.clientHeight || 1);
    const distance = radius / Math.sin((FIELD_OF_VIEW / 360) * Math.PI) / narrowing;
    const away = camera.position.clone().sub(controls.target).setLength(distance);
    controls.target.addVectors(min, max).multiplyScalar(0.5);
    camera.position.addVectors(controls.target, away);
    this.reach = Math.max(this.reach, 2 * radius);
    controls.update();
    this.redraw();
  }

  /** Puts text over a point, or with null takes it away. `kind` is its class, and names it. */
  label(kind: string, text: string, point: Vector | null): void {
    const element = this.labels.get(kind)?.element ?? document.createElement('span');
    Object.assign(element, { className: `stage-label ${kind}`, textContent: text });
    if (point) {
      this.labels.set(kind, { element, point });
      this.canvas.after(element);
    } else {
      this.labels.delete(kind);
      element.remove();
    }
    this.redraw();
  }

  redraw(): void {
    this.request ||= requestAnimationFrame(() => this.render());
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.request = -1;
    this.listening.abort();
    this.resizing.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    // A page may hold only a few contexts, and the collector is slow to free them.
    this.renderer.forceContextLoss();
    for (const { element } of this.labels.values()) element.remove();
  }

  private render(): void {
    const { camera, renderer, canvas } = this;
    this.request = 0;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (width === 0 || height === 0) return;
    if (
      canvas.width !== Math.floor(width * devicePixelRatio) ||
      canvas.height !== Math.floor(height * devicePixelRatio)
    ) {
      renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    }
    const distance = this.controls.getDistance();
    Object.assign(camera, { aspect: width / height, near: distance / 50, far: 2 * distance + 4 * this.reach });
    camera.updateProjectionMatrix();
    renderer.render(this.scene, camera);
    for (const { element, point } of this.labels.values()) {
      const { x, y, z } = new Vector3().copy(point).project(camera);
      element.hidden = Math.abs(z) > 1;
      Object.assign(element.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    }
  }

  private rayAt({ clientX, clientY }: PointerEvent): Raycaster['ray'] {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.camera,
    );
    return caster.ray;
  }

  private async drag(start: PointerEvent, grab: Grab): Promise<void> {
    if (start.button !== 0 || !start.isPrimary) return;
    const { canvas, controls, camera } = this;
    const dragging = new AbortController();
    let latest = start;
    let follow = (): void => undefined;
    const onMove = (event: PointerEvent): void => {
      if (event.isPrimary) latest = event;
      follow();
    };
    const release = (): void => {
      controls.enabled = true;
      dragging.abort();
    };
    canvas.addEventListener('pointermove', onMove, dragging);
    for (const type of ['pointerup', 'pointercancel']) canvas.addEventListener(type, release, dragging);
    // The answer may come from a worker. Until then the camera waits.
    controls.enabled = false;
    const { origin, direction } = this.rayAt(start);
    const grip = await grab(origin, direction);
    if (!grip) return release();
    const held = new Vector3().copy(grip.point);
    const plane = new Plane().setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), held);
    follow = () => {
      if (start.shiftKey && grip.turn) {
        const axis = new Vector3(latest.clientY - start.clientY, latest.clientX - start.clientX, 0);
        const angle = axis.length() * RADIANS_PER_PIXEL;
        return grip.turn(new Quaternion().setFromAxisAngle(axis.normalize().applyQuaternion(camera.quaternion), angle));
      }
      const reached = this.rayAt(latest).intersectPlane(plane, new Vector3());
      if (reached) grip.move(reached.sub(held));
    };
    if (latest !== start) follow();
  }
}
