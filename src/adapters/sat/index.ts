// A drop-in for the npm package `sat` 0.9.0.
import { pointInCircle, testCircleCircle, testCirclePolygon, testPolygonCircle } from './circles.js';
import { isSeparatingAxis, pointInPolygon, testPolygonPolygon } from './polygons.js';
import { Response } from './response.js';
import { Box, Circle, Polygon } from './shapes.js';
import { Vector } from './vector.js';

export { Box, Circle, Polygon, Response, Vector, Vector as V };
export { isSeparatingAxis, pointInCircle, pointInPolygon };
export { testCircleCircle, testCirclePolygon, testPolygonCircle, testPolygonPolygon };

const SAT = {
  Vector,
  V: Vector,
  Circle,
  Polygon,
  Box,
  Response,
  isSeparatingAxis,
  pointInCircle,
  pointInPolygon,
  testCircleCircle,
  testPolygonCircle,
  testCirclePolygon,
  testPolygonPolygon,
};

// So that `SAT.Polygon` also names a type, as it does with @types/sat.
// eslint-disable-next-line @typescript-eslint/no-namespace
declare namespace SAT {
  type Box = InstanceType<typeof SAT.Box>;
  type Circle = InstanceType<typeof SAT.Circle>;
  type Polygon = InstanceType<typeof SAT.Polygon>;
  type Response = InstanceType<typeof SAT.Response>;
  type Vector = InstanceType<typeof SAT.Vector>;
}

// Node's `require` returns the second: a plain object, which old code may add to.
export { SAT as default, SAT as 'module.exports' };
