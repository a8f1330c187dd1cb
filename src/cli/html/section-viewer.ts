// Runs in the reader's browser: the parts cut by a plane through the clash, to scale, with what they share in red.
import type { Exhibit, Viewer } from './data.js';

export function sectionViewer(canvas: HTMLCanvasElement, unit: string): Viewer {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const cross = (p: number[], q: number[]): number[] =>
    p.map((_, k) => p[(k + 1) % 3] * q[(k + 2) % 3] - p[(k + 2) % 3] * q[(k + 1) % 3]);
  /** For each part, rings of x, y: convex pieces in 2D, and in 3D the two ends of each cut. */
  let parts: number[][][] = [];
  let exhibit: Exhibit | undefined;
  let [x, y, width] = [0, 0, 1];

  /** Where triangles cross the plane through the origin that `right` and `down` span. Cuts run the same way round. */
  function cut(triangles: Float32Array, right: number[], down: number[], offset: number): number[][] {
    const across = cross(right, down);
    const along = (axis: number[], at: number): number =>
      axis[0] * triangles[at] + axis[1] * triangles[at + 1] + axis[2] * triangles[at + 2];
    const cuts: number[][] = [];
    for (let first = 0; first < triangles.length; first += 9) {
      const ends: number[] = [];
      for (let k = 0; k < 9; k += 3) {
        const [from, to] = [first + k, first + ((k + 3) % 9)];
        const [p, q] = [along(across, from) - offset, along(across, to) - offset];
        if (p < 0 === q < 0) continue;
        const end = [right, down].map(
          (axis) => along(axis, from) + (p / (p - q)) * (along(axis, to) - along(axis, from)),
        );
        ends.splice(p < 0 ? 0 : 2, 0, ...end);
      }
      if (ends.length > 0) cuts.push(ends);
    }
    return cuts;
  }

  /** The normal runs to the right. The plane is moved by a hair, since the point may be on an edge. */
  function sectionOf({ triangles, normal, closeUp, parts: placed = [] }: Exhibit): number[][][] {
    const sizes = triangles.map((points) => points.reduce((most, value) => Math.max(most, Math.abs(value)), 0));
    const smaller = sizes.indexOf(Math.min(...sizes));
    const middle = [0, 0, 0];
    triangles[smaller].forEach((value, i) => (middle[i % 3] += (3 * value) / triangles[smaller].length));
    const unit = (vector: number[]): number[] => vector.map((value) => value / Math.hypot(...vector));
    const offMiddle = (side: number[]): number => Math.abs(side.reduce((sum, value, k) => sum + value * middle[k], 0));
    // The plane lies along one of the smaller part's own axes if it then passes near that part's middle, else through it.
    const [square] = [0, 1, 2]
      .map((k) => cross(normal, unit([0, 4, 8].map((row) => placed[smaller].matrix[row + k]))))
      .filter((side) => Math.hypot(...side) > 0.7)
      .sort((p, q) => offMiddle(p) - offMiddle(q) + sizes[smaller] * (Math.hypot(...q) - Math.hypot(...p)));
    const side = offMiddle(square) <= 0.2 * sizes[smaller] ? square : cross(normal, middle);
    return triangles.map((points) => cut(points, normal, unit(cross(side, normal)), 1e-5 * closeUp));
  }

  function draw(): void {
    const style = getComputedStyle(canvas);
    const color = (name: string): string => style.getPropertyValue(`--${name}`);
    const { clientWidth, clientHeight } = canvas;
    Object.assign(canvas, { width: devicePixelRatio * clientWidth, height: devicePixelRatio * clientHeight });
    context.scale(devicePixelRatio, devicePixelRatio);
    const scale = Math.min(clientWidth, clientHeight) / width;
    const [left, top] = [clientWidth / 2 - scale * x, clientHeight / 2 - scale * y];
    const pathOf = (rings: number[][], isFan: boolean): Path2D => {
      const path = new Path2D();
      for (const ring of rings) {
        path.moveTo(left + scale * ring[0], top + scale * ring[1]);
        for (let i = 2; i < ring.length; i += 2) path.lineTo(left + scale * ring[i], top + scale * ring[i + 1]);
        // Cuts come in no order, but the triangles that they make with any one point wind round the section.
        if (isFan) path.lineTo(-1, -1);
        path.closePath();
      }
      return path;
    };
    const areas = parts.map((rings, i) =>
      pathOf(exhibit?.parts?.[i].isSolid === false ? [] : rings, Boolean(exhibit?.parts)),
    );
    areas.forEach((area, i) => {
      Object.assign(context, { fillStyle: color('ab'[i]), globalAlpha: 0.22 }).fill(area);
    });
    context.globalAlpha = 1;
    if (areas.length > 1) {
      context.save();
      context.clip(areas[0]);
      Object.assign(context, { fillStyle: color('overlap') }).fill(areas[1]);
      context.restore();
    }
    parts.forEach((rings, i) =>
      Object.assign(context, { strokeStyle: color('ab'[i]), lineWidth: 1.25 }).stroke(pathOf(rings, false)),
    );
    const bar = Number((120 / scale).toPrecision(1));
    Object.assign(context, { strokeStyle: color('ink'), fillStyle: color('ink'), font: '12px system-ui, sans-serif' });
    context.beginPath();
    context.arc(left, top, 7, 0, 2 * Math.PI);
    context.stroke();
    context.fillRect(12, clientHeight - 14, scale * bar, 2);
    context.fillText(`${bar} ${unit}`, 12, clientHeight - 20);
  }

  function frame(isClose: boolean): void {
    const extents = parts.map((rings) => {
      const extent = [0, 0, 0, 0];
      for (const ring of rings) {
        ring.forEach((value, i) => {
          extent[i & 1] = Math.min(extent[i & 1], value);
          extent[2 + (i & 1)] = Math.max(extent[2 + (i & 1)], value);
        });
      }
      return {
        x: (extent[0] + extent[2]) / 2,
        y: (extent[1] + extent[3]) / 2,
        size: Math.max(extent[2] - extent[0], extent[3] - extent[1]),
      };
    });
    const [smaller] = extents.filter(({ size }) => size > 0).sort((p, q) => p.size - q.size);
    [x, y, width] = isClose || !smaller ? [0, 0, exhibit?.closeUp ?? 1] : [smaller.x, smaller.y, 1.6 * smaller.size];
    draw();
  }

  canvas.addEventListener('pointerdown', ({ pointerId }) => canvas.setPointerCapture(pointerId));
  canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
    if (buttons === 0) return;
    const pixel = width / Math.min(canvas.clientWidth, canvas.clientHeight);
    [x, y] = [x - pixel * movementX, y - pixel * movementY];
    draw();
  });
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    // It zooms about the clash, which stays where it is on the screen.
    [x, y, width] = [x, y, width].map((value) => value * (event.deltaY > 0 ? 1.2 : 1 / 1.2));
    draw();
  });
  new ResizeObserver(draw).observe(canvas);
  return {
    frame,
    show(shown) {
      exhibit = shown;
      parts = shown.outlines ?? sectionOf(shown);
      frame(false);
    },
  };
}
