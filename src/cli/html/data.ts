// What the HTML report carries for its script.

export type Triple = [number, number, number];

export interface PageRow {
  kind: 'overlapping' | 'separate' | 'touching' | 'defect' | 'resolved';
  /** `new`, `known`, `allowed` or nothing. */
  status: string;
  /** The kinds of part that are in it. */
  group: string;
  /** One for a defect, else two. */
  ids: string[];
  /** Such as `0.25 mm deep`. */
  amount: string;
  /** Labels and their values. */
  facts: [string, string][];
  /** Absent if there is nothing to show, or no room for it. */
  view?: PageView;
}

export interface PagePart {
  /** Its number in `shapes`. */
  shape: number;
  /** Three rows of four. */
  matrix: number[];
  isSolid: boolean;
}

export interface PageView {
  point: Triple;
  normal: Triple;
  /** The width of a view that shows the clash itself. */
  closeUp: number;
  /** In 3D. */
  parts?: PagePart[];
  /** In 2D, each collider's convex pieces as x, y, x, y... from `point`. */
  outlines?: number[][][];
}

export interface PageData {
  unit: string;
  rows: PageRow[];
  /** Nine float32 numbers to a triangle, deflated, in base64. */
  shapes: string[];
}

/** A view once its shapes are unpacked: for each part, nine numbers to a triangle, with the row's point as the origin. */
export interface Exhibit extends PageView {
  triangles: Float32Array[];
}

export interface Viewer {
  show(exhibit: Exhibit): void;
  /** Frames the clash itself, or else all of the smaller part. */
  frame(isClose: boolean): void;
}
