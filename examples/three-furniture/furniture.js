// A room and its furniture, as groups of ordinary three.js meshes. Sizes are in metres.
import * as THREE from 'three';
import { createBlock } from '../three-view.js';

const [WOOD, CLOTH, PLASTER] = ['#b98552', '#4f77b8', '#e4dccb'];

const group = (name, ...meshes) => Object.assign(new THREE.Group().add(...meshes), { name });

const legs = (x, z, height) =>
  [-x, x].flatMap((left) => [-z, z].map((back) => createBlock([0.06, height, 0.06], WOOD, [left, height / 2, back])));

export const createTable = () =>
  group('table', createBlock([1.7, 0.05, 0.95], WOOD, [0, 0.745, 0]), ...legs(0.77, 0.4, 0.72));

export const createChair = () =>
  group(
    'chair',
    createBlock([0.45, 0.06, 0.45], '#bd4d12', [0, 0.45, 0]),
    createBlock([0.45, 0.5, 0.05], '#bd4d12', [0, 0.73, 0.2]),
    ...legs(0.19, 0.19, 0.42),
  );

export const createSofa = () =>
  group(
    'sofa',
    createBlock([2.2, 0.42, 0.9], CLOTH, [0, 0.21, 0]),
    createBlock([2.2, 0.45, 0.22], CLOTH, [0, 0.645, -0.34]),
    createBlock([0.8, 0.42, 0.8], CLOTH, [-0.7, 0.21, 0.85]),
  );

export const createCupboard = () => group('cupboard', createBlock([1.2, 1.3, 0.45], '#6f8f6a', [0, 0.65, 0]));

export const createFloor = () => createBlock([6.2, 0.1, 4.7], '#d8cbb0', [0, -0.05, 0]);

/** The near walls are cut low, to let the camera see in. */
export const createWalls = () =>
  group(
    'wall',
    createBlock([6.2, 1.6, 0.1], PLASTER, [0, 0.8, -2.3]),
    createBlock([0.1, 1.6, 4.5], PLASTER, [-3.05, 0.8, 0]),
    createBlock([6.2, 0.15, 0.1], PLASTER, [0, 0.075, 2.3]),
    createBlock([0.1, 0.15, 4.5], PLASTER, [3.05, 0.075, 0]),
  );
