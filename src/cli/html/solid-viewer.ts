// Runs in the reader's browser: the parts in 3D, see-through, turning about the clash.
import type { Exhibit, Viewer } from './data.js';

/** Null if the browser has no WebGL. */
export function solidViewer(canvas: HTMLCanvasElement): Viewer | null {
  const context = canvas.getContext('webgl2');
  if (!context) return null;
  const gl = context;
  /** An edge is drawn where the normals beside it have a smaller cosine than this. */
  const SHARP = 0.85;
  const VERTEX = `#version 300 es
    uniform mat3 turn; uniform vec3 scale; uniform vec3 center; uniform float ring;
    in vec3 position; out vec3 seen;
    void main() {
      seen = turn * (position - center) * scale.y;
      gl_Position = vec4(turn * (position - center) * scale, 1.0);
      gl_PointSize = ring;
    }`;
  const FRAGMENT = `#version 300 es
    precision highp float;
    uniform vec4 color; uniform bool isShaded; uniform float ring;
    in vec3 seen; out vec4 result;
    void main() {
      float facing = isShaded ? abs(dot(normalize(cross(dFdx(seen), dFdy(seen))), vec3(0.33, 0.48, 0.81))) : 0.6;
      if (ring > 0.0 && abs(length(gl_PointCoord - 0.5) - 0.4) > 0.1) discard;
      result = vec4(color.rgb * (0.55 + 0.75 * facing), 1.0) * color.a;
    }`;
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX] as const, [gl.FRAGMENT_SHADER, FRAGMENT] as const]) {
    const shader = gl.createShader(kind) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.enableVertexAttribArray(0);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  const uniform = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);

  let batches: { buffer: WebGLBuffer; count: number; mode: number; color: string; opacity: number }[] = [];
  /** The middle and diagonal of each part's AABB, the smaller first. */
  let extents: { middle: number[]; size: number }[] = [];
  let [yaw, pitch, width, closeUp, center] = [0.6, 0.5, 1, 1, [0, 0, 0]];

  /** The ends of the edges that are sharp, or that only one triangle has. */
  function sharpEdges(points: Float32Array): Float32Array {
    const waiting = new Map<string, { ends: number[]; normal: number[] }>();
    const sharp: number[] = [];
    for (let first = 0; first < points.length; first += 9) {
      const corners = [0, 3, 6].map((k) => [...points.subarray(first + k, first + k + 3)]);
      const [u, v] = [1, 2].map((i) => corners[i].map((value, k) => value - corners[0][k]));
      const area = u.map((_, k) => u[(k + 1) % 3] * v[(k + 2) % 3] - u[(k + 2) % 3] * v[(k + 1) % 3]);
      const normal = area.map((value) => value / Math.hypot(...area));
      const names = corners.map(String);
      corners.forEach((from, i) => {
        const key = [names[i], names[(i + 1) % 3]].sort().join(' ');
        const twin = waiting.get(key);
        if (!waiting.delete(key)) waiting.set(key, { ends: [...from, ...corners[(i + 1) % 3]], normal });
        if (twin && Math.abs(normal.reduce((sum, value, k) => sum + value * twin.normal[k], 0)) < SHARP)
          sharp.push(...twin.ends);
      });
    }
    for (const { ends } of waiting.values()) sharp.push(...ends);
    return Float32Array.from(sharp);
  }

  function draw(): void {
    const { clientWidth, clientHeight } = canvas;
    if (extents.length === 0 || clientWidth === 0) return;
    Object.assign(canvas, { width: devicePixelRatio * clientWidth, height: devicePixelRatio * clientHeight });
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const [cy, sy, cp, sp] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
    gl.uniformMatrix3fv(uniform('turn'), true, [cy, 0, sy, sp * sy, cp, -sp * cy, -cp * sy, sp, cp * cy]);
    const scale = (2 * Math.min(clientWidth, clientHeight)) / width;
    gl.uniform3f(uniform('scale'), scale / clientWidth, scale / clientHeight, 0);
    gl.uniform3fv(uniform('center'), center);
    for (const { buffer, count, mode, color, opacity } of batches) {
      const hex = getComputedStyle(canvas).getPropertyValue(`--${color}`).trim();
      gl.uniform4fv(uniform('color'), [...[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255), opacity]);
      gl.uniform1i(uniform('isShaded'), +(mode === gl.TRIANGLES));
      gl.uniform1f(uniform('ring'), mode === gl.POINTS ? 18 * devicePixelRatio : 0);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
      gl.drawArrays(mode, 0, count);
    }
  }

  function frame(isClose: boolean): void {
    if (extents.length === 0) return;
    const [{ middle, size }] = extents;
    [center, width] = isClose
      ? [[0, 0, 0], Math.max(closeUp, size / 4)]
      : [middle, Math.min(3 * size, 1.05 * extents[extents.length - 1].size) || 1];
    draw();
  }

  function show({ triangles, closeUp: near }: Exhibit): void {
    /** Finding edges takes a second for this many numbers, and a larger part reads well enough from its shading. */
    const MOST_FOR_EDGES = 900_000;
    const batch = (points: Float32Array, mode: number, color: string, opacity: number): (typeof batches)[number] => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, points, gl.STATIC_DRAW);
      return { buffer, count: points.length / 3, mode, color, opacity };
    };
    for (const { buffer } of batches) gl.deleteBuffer(buffer);
    extents = triangles.map((points) => {
      const [min, max] = [[...points.subarray(0, 3)], [...points.subarray(0, 3)]];
      points.forEach((value, i) => {
        min[i % 3] = Math.min(min[i % 3], value);
        max[i % 3] = Math.max(max[i % 3], value);
      });
      return {
        middle: min.map((low, k) => (low + max[k]) / 2),
        size: Math.hypot(...min.map((low, k) => max[k] - low)),
      };
    });
    const isSmaller = (i: number): boolean => extents.every(({ size }) => extents[i].size <= size);
    batches = [
      ...triangles.map((points, i) => batch(points, gl.TRIANGLES, 'ab'[i], isSmaller(i) ? 0.3 : 0.12)),
      ...triangles.flatMap((points, i) =>
        points.length > MOST_FOR_EDGES ? [] : batch(sharpEdges(points), gl.LINES, 'ab'[i], 0.9),
      ),
      batch(new Float32Array(3), gl.POINTS, 'ink', 1),
    ];
    extents.sort((p, q) => p.size - q.size);
    closeUp = near;
    frame(false);
  }

  canvas.addEventListener('pointerdown', ({ pointerId }) => canvas.setPointerCapture(pointerId));
  canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
    if (buttons === 0) return;
    [yaw, pitch] = [yaw + movementX / 150, pitch + movementY / 150];
    draw();
  });
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    // It zooms about the clash, which stays where it is on the screen.
    [width, ...center] = [width, ...center].map((value) => value * (event.deltaY > 0 ? 1.2 : 1 / 1.2));
    draw();
  });
  new ResizeObserver(draw).observe(canvas);
  return { show, frame };
}
