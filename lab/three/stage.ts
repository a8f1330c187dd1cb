// A three.js scene on a canvas: an orbiting camera, labels, and dragging. It draws only when something has changed.
import { effect } from '@preact/signals';
import type { Bounds, Vector } from 'oneshadow/3d';
import { DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Viewpoint } from '../shell/store.js';
import { diagonalOf } from './drawing.js';
import { followPress, type Gestures } from './gestures.js';

const FIELD_OF_VIEW = 32;
/** For each axis that may point up: that axis, and the way from the target to the camera until the user orbits. */
const UPRIGHT = { y: { up: [0, 1, 0], toCamera: [0.55, 0.5, 1] }, z: { up: [0, 0, 1], toCamera: [0.55, -1, 0.5] } };

export interface StageOptions {
  /** It holds the camera's target, and then its offset from that. */
  viewpoint: Viewpoint;
  up: keyof typeof UPRIGHT;
  gestures: () => Gestures;
}

export class Stage {
  readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly renderer: WebGLRenderer;
  private readonly controls: OrbitControls;
  private readonly labels = new Map<string, { element: HTMLElement; point: Vector }>();
  private readonly resizing = new ResizeObserver(() => this.render());
  private readonly listening = new AbortController();
  private request = 0;
  /** All that there is to see. It is in view while the viewpoint is null, and sets how far the camera sees. */
  private home: Bounds = { min: { x: -1, y: -1, z: -1 }, max: { x: 1, y: 1, z: 1 } };

  /** Null where the browser has no WebGL. */
  static on(canvas: HTMLCanvasElement, options: StageOptions): Stage | null {
    const context = canvas.getContext('webgl2', { antialias: true, alpha: true });
    return context && new Stage(canvas, context, options);
  }

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly options: StageOptions,
  ) {
    const { camera, listening } = this;
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.setClearAlpha(0);
    const headlight = new DirectionalLight(0xffffff, 1.7);
    headlight.position.set(-1, 2, 2);
    camera.add(headlight, headlight.target);
    const sky = new HemisphereLight(0xffffff, 0x8c8c96, 1.7);
    sky.position.copy(camera.up.fromArray(UPRIGHT[options.up].up));
    this.scene.add(camera, sky);
    const controls = (this.controls = new OrbitControls(camera, canvas));
    controls.listenToKeyEvents(canvas);
    controls.addEventListener('change', () => this.look(controls.target, camera.position.clone().sub(controls.target)));
    canvas.addEventListener(
      'pointerdown',
      (event) => void followPress(event, camera, controls, options.gestures()),
      listening,
    );
    canvas.addEventListener('webglcontextrestored', () => this.redraw(), listening);
    listening.signal.addEventListener(
      'abort',
      effect(() => this.placeCamera()),
    );
    this.resizing.observe(canvas);
  }

  /** Says what is in view while the viewpoint is null. */
  setHome(bounds: Bounds): void {
    this.home = bounds;
    this.redraw();
  }

  /** Fits a box into view, from the present direction. */
  frame(bounds: Bounds): void {
    this.look(...this.framing(bounds, this.placement()[1]));
  }

  magnify(factor: number): void {
    const [target, offset] = this.placement();
    this.look(target, offset.divideScalar(factor));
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

  private look(target: Vector3, offset: Vector3): void {
    this.options.viewpoint.value = [...target, ...offset];
  }

  private framing(bounds: Bounds, direction: Vector3): [target: Vector3, offset: Vector3] {
    const radius = diagonalOf(bounds) / 2 || 1;
    const narrowing = Math.min(1, this.canvas.clientWidth / this.canvas.clientHeight || 1);
    const distance = radius / Math.sin((FIELD_OF_VIEW / 360) * Math.PI) / narrowing;
    return [new Vector3().addVectors(bounds.min, bounds.max).divideScalar(2), direction.setLength(distance)];
  }

  private placement(): [target: Vector3, offset: Vector3] {
    const numbers = this.options.viewpoint.value;
    if (numbers?.length !== 6) return this.framing(this.home, new Vector3(...UPRIGHT[this.options.up].toCamera));
    return [new Vector3().fromArray(numbers), new Vector3().fromArray(numbers, 3)];
  }

  private placeCamera(): void {
    const [target, offset] = this.placement();
    this.controls.target.copy(target);
    this.camera.position.addVectors(target, offset);
    this.camera.lookAt(target);
    this.redraw();
  }

  private render(): void {
    const { camera, renderer, canvas, home } = this;
    this.placeCamera();
    cancelAnimationFrame(this.request);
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
    const reach = diagonalOf(home);
    Object.assign(camera, { aspect: width / height, near: distance / 50, far: 2 * distance + 4 * reach });
    camera.updateProjectionMatrix();
    renderer.render(this.scene, camera);
    for (const { element, point } of this.labels.values()) {
      const { x, y, z } = new Vector3().copy(point).project(camera);
      element.hidden = Math.abs(z) > 1;
      Object.assign(element.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    }
  }
}
