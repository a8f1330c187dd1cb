export { type ErrorCode, OneshadowError } from '../core/errors.js';
export { readLayers, readScene, SCENE_EXTENSIONS } from './read-scene.js';
export type { Defect, Marker, Material, ReadOptions, Scene, Scene2D, Scene3D, SceneData, SceneLayer } from './scene.js';
export type { Unit } from './units.js';
export { type SceneContent, writeScene } from './scene-file/write.js';
