import { type Body, DEGREE, type Pair, type Recipe, type XY } from './model.js';
import { parseRings } from './points.js';

const outline = (points: string): Recipe => ({ type: 'polygon', points: parseRings(points)[0], holes: [] });
const placed = (shape: Recipe, position: XY, degrees = 0): Body => ({
  shape,
  position,
  angle: degrees * DEGREE,
  scale: [1, 1],
});

export const EXAMPLES: Record<string, Pick<Pair, 'a' | 'b'>> = {
  'Rectangle and pentagon': {
    a: placed(outline('-71.5,-40.3 71.5,-40.3 71.5,40.3 -71.5,40.3'), [-85, 0], 12),
    b: placed(outline('70,0 23.1,61.6 -50.4,38.5 -60.2,-31.5 17.5,-57.4'), [68, 10], -20),
  },
  'Circle at a corner': {
    a: placed({ type: 'box', width: 140, height: 80 }, [-60, 25]),
    b: placed({ type: 'circle', radius: 45 }, [48, -53]),
  },
  'Crate in a concave cup': {
    a: placed(outline('-110,-60 -70,-60 -50,25 50,25 70,-60 110,-60 85,65 -85,65'), [0, 0]),
    b: placed({ type: 'box', width: 70, height: 70 }, [28, -22], 18),
  },
  'Exactly touching': {
    a: placed({ type: 'box', width: 120, height: 90 }, [-60, 0]),
    b: placed(outline('0,0 90,-60 110,50'), [0, 10]),
  },
  'Capsule and ellipse': {
    a: placed({ type: 'capsule', a: [-50, 0], b: [50, 0], radius: 28 }, [-70, 0], -35),
    b: placed({ type: 'ellipse', radiusX: 75, radiusY: 40 }, [55, 10], -50),
  },
};

export const REFERENCE: Pair = {
  ...EXAMPLES['Rectangle and pentagon'],
  side: 'b',
  tab: 'axes',
  showAxes: false,
  axis: null,
  step: 0,
};
